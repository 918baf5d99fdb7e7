import fs from 'node:fs';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { servicesOn } from '../../e2e/rig/vitest.js';
import { commitFile, userText } from '../../e2e/stand-ins/model.js';
import { linesOf, MOST_LINE_LENGTH, modeLabel } from '../../shared/review.ts';

const numbered = (count, word = 'line') =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join('');
const ODD = ['-dash.txt', 'with space .txt ', 'quo"te\'s.txt', '日本語.txt', 'tab\tnew\nline', ':(top)*.txt'];
const ALONE = { attended: false };

/** An ended run whose agent has committed `agent.txt`. */
async function finishedRun(files, prepare) {
  const rig = await setUpRuns({ files });
  await prepare?.(rig);
  const run = await rig.run(commitFile('agent.txt'), { trust: true });
  const { review } = rig.services;
  const lines = async (name) =>
    linesOf(
      (
        await review.file(
          run.id,
          (await review.files(run.id)).find((file) => file.path === name),
        )
      ).hunks,
    );
  return { ...rig, run, review, lines, git: (...args) => rig.machine.gitIn(run.worktree, ...args) };
}

test('every kind of change is listed and patched, from the worktree and then from the branch', async () => {
  const { machine, run, review, lines, git } = await finishedRun({
    'edit.txt': numbered(20),
    'gone.txt': 'gone\n',
    'old name.txt': numbered(30, 'moved'),
    'tool.sh': 'echo\n',
    'crlf.txt': 'one\r\ntwo\r\n',
    'same.bin': Buffer.from([0, 1]),
    link: 'a file\n',
    folder: 'a file, for now\n',
    '.gitignore': '*.log\n',
  });
  const at = (name) => path.join(run.worktree, name);
  for (const name of ['gone.txt', 'old name.txt', 'link', 'folder']) fs.rmSync(at(name));
  fs.symlinkSync('edit.txt', at('link'));
  fs.chmodSync(at('tool.sh'), 0o755);
  fs.utimesSync(at('same.bin'), 1, 1);
  writeFiles(run.worktree, {
    'edit.txt': numbered(20).replace('line 10\n', '-- ten\n'),
    'new name.txt': `${numbered(30, 'moved')}more\n`,
    'crlf.txt': 'one\r\ntwo',
    'image.bin': Buffer.from([0, 255, 3]),
    'latin1.txt': Buffer.from('café\n', 'latin1'),
    'folder/inner.txt': 'inner\n',
    'empty.txt': '',
    'ignored.log': 'noise\n',
    ...Object.fromEntries(ODD.map((name) => [name, `${JSON.stringify(name)}\n`])),
  });
  machine.gitIn(run.worktree, 'clone', '-q', machine.repo, 'vendor');
  machine.gitIn(at('vendor'), 'commit', '-qm', 'Move on', '--allow-empty');
  const index = git('rev-parse', '--git-path', 'index');
  const before = [fs.readFileSync(index), git('count-objects')];

  const check = async () => {
    const files = await review.files(run.id);
    const summary = (file) =>
      [file.status, file.oldPath, file.binary ? 'binary' : `+${file.added} -${file.removed}`, modeLabel(file)]
        .filter(Boolean)
        .join(' ');
    expect(Object.fromEntries(files.map((file) => [file.path, summary(file)]))).toEqual({
      'agent.txt': 'added +1 -0',
      'edit.txt': 'modified +1 -1',
      'gone.txt': 'deleted +0 -1',
      'new name.txt': 'renamed old name.txt +1 -0',
      'tool.sh': 'modified +0 -0 regular file → executable',
      'crlf.txt': 'modified +1 -1',
      'image.bin': 'added binary',
      'latin1.txt': 'added +1 -0',
      'empty.txt': 'added +0 -0',
      link: 'modified +1 -1 regular file → symbolic link',
      folder: 'deleted +0 -1',
      'folder/inner.txt': 'added +1 -0',
      vendor: 'added +1 -0 submodule',
      ...Object.fromEntries(ODD.map((name) => [name, 'added +1 -0'])),
    });
    for (const file of files) {
      const kinds = linesOf((await review.file(run.id, file)).hunks).map(({ kind }) => kind);
      const count = (wanted) => kinds.filter((kind) => kind === wanted).length;
      expect([file.path, count('added'), count('removed')]).toEqual([file.path, file.added, file.removed]);
    }
    expect(await lines('crlf.txt')).toMatchObject([
      { kind: 'same', text: 'one', ending: 'CRLF' },
      { kind: 'removed', old: 2, text: 'two', ending: 'CRLF' },
      { kind: 'added', new: 2, text: 'two', ending: 'none' },
    ]);
    return review.patch(run.id, {}, buffer);
  };
  const patch = await check();
  expect([fs.readFileSync(index), git('count-objects')]).toEqual(before);

  git('add', '-A');
  git('commit', '-qm', 'The rest');
  machine.git('worktree', 'remove', '--force', run.worktree);
  await check();
  expect(machine.git('status', '--porcelain')).toBe('');

  writeFiles(machine.folder, { 'run.patch': patch });
  machine.git('apply', '--index', path.join(machine.folder, 'run.patch'));
  expect(machine.git('write-tree')).toBe(machine.git('rev-parse', `${run.branch}^{tree}`));
  machine.git('branch', '-D', run.branch);
  await expect(review.files(run.id)).rejects.toThrow('no longer exists');
});

test('git config changes nothing, no program of the repository runs, and copied files never show', async () => {
  const { machine, run, review, git } = await finishedRun(
    { 'é.txt': 'one\n\ntwo\n' },
    ({ machine: { repo } }) =>
      writeFiles(repo, { '.env': 'SECRET=1\n', '.rolecall/settings.json': '{"copy": [".env"]}' }),
  );
  expect(run.copiedFiles).toEqual(['.env']);
  git('add', '-f', '.env');
  git('commit', '-qm', 'Add by force');
  writeFiles(run.worktree, { 'é.txt': 'one\n\n2\n', '.gitattributes': '* diff=mine filter=my.own\n' });
  const plain = await review.patch(run.id, {}, text);

  const [program, ran] = ['program', 'ran'].map((name) => path.join(machine.folder, name));
  writeFiles(machine.folder, { program: `#!/bin/sh\ntouch ${ran}\n` });
  const programs =
    'diff.external diff.mine.command diff.mine.textconv filter.my.own.clean filter.my.own.process';
  for (const key of `${programs} core.fsmonitor`.split(' ')) git('config', key, program);
  const settings = `filter.my.own.required=true diff.noprefix=true diff.mnemonicPrefix=true color.ui=always
    core.quotePath=true diff.context=0 diff.suppressBlankEmpty=true diff.orderFile=missing core.splitIndex=true`;
  for (const setting of settings.split(/\s+/)) git('config', ...setting.split('='));
  machine.env.GIT_DIFF_OPTS = '-u0';

  expect(await review.patch(run.id, {}, text)).toBe(plain);
  expect(plain).toContain('+++ b/é.txt');
  expect(plain).not.toContain('SECRET');
  fs.rmSync(run.worktree, { recursive: true });
  expect((await review.files(run.id)).map((file) => file.path)).toEqual(['agent.txt']);
  expect(fs.existsSync(ran)).toBe(false);
});

test('a diff’s two sides are the two files, and sizes past the limits are cut', async () => {
  const content = fc
    .array(
      fc.constantFrom('a', '\n', '\r\n', '-- a/x\n', '++ b/x\n', '@@ -1 +1 @@\n', '\\ b', '- \n', ' ', 'é'),
      {
        maxLength: 25,
      },
    )
    .map((parts) => parts.join(''));
  const pairs = (await fc.sample(fc.tuple(content, content), { seed: 4, numRuns: 25 })).filter(
    ([a, b]) => a !== b,
  );
  const side = (which) => Object.fromEntries(pairs.map((pair, at) => [`${at}.txt`, pair[which]]));
  const { run, review, lines } = await finishedRun({ ...side(0), 'long.txt': numbered(260_000) });
  writeFiles(run.worktree, side(1));
  for (const [at, pair] of pairs.entries()) {
    const all = linesOf((await review.file(run.id, { path: `${at}.txt`, oldPath: null })).hunks);
    const joined = (which) =>
      all
        .flatMap((line) => (line[which] ? line.text + { LF: '\n', CRLF: '\r\n', none: '' }[line.ending] : []))
        .join('');
    expect([joined('old'), joined('new')]).toEqual(pair);
  }

  writeFiles(run.worktree, {
    'long.txt': `${numbered(260_000)}end\n`,
    'wide.txt': 'x'.repeat(5_000_000),
    'huge.txt': '.\n'.repeat(260_000),
  });
  expect((await lines('long.txt')).map((line) => line.new)).toEqual([259_998, 259_999, 260_000, 260_001]);
  expect(await lines('wide.txt')).toMatchObject([{ text: 'x'.repeat(MOST_LINE_LENGTH), cut: true }]);
  expect(await review.file(run.id, { path: 'huge.txt', oldPath: null })).toEqual({
    hunks: [],
    tooLarge: true,
  });
});

test('comments outlive the process and their lines, and reach the agent once, as one message', async () => {
  const { machine, services, run, review, entries } = await finishedRun({ 'a.js': 'keep\nold\n' });
  writeFiles(run.worktree, { 'a.js': 'keep\nmoves ```\nchanges\n' });
  const add = async (side, line, said, author) =>
    review.comments.add(run.id, {
      ...(await review.place(run.id, { path: './a.js', side, line })),
      text: said,
      author,
    });
  await expect(review.send(run.id, ALONE)).rejects.toThrow('no comments');
  await expect(add('new', 9, 'Hm')).rejects.toThrow('no new line 9');
  await expect(add('new', 1, ' ')).rejects.toThrow('empty');
  await add('old', 2, 'Why remove it?');
  await review.comments.edit(run.id, (await add('new', 2, 'Typo')).id, 'Rename it.');
  await add('new', 3, 'Unsafe.', 'security-reviewer');
  await review.comments.delete(run.id, (await add('new', 1, 'Never mind')).id);
  writeFiles(run.worktree, { 'a.js': 'keep\nnew\nnewer\nmoves ```\nchanged\n' });

  const later = servicesOn(machine).review;
  machine.model.steps.push(...commitFile('b.txt'));
  await Promise.all([later.send(run.id, ALONE), later.send(run.id, ALONE)]);
  await services.runs.ended(run.id);

  const said = (await entries(run)).filter(({ type }) => type === 'user');
  expect(said).toHaveLength(1);
  expect(said[0].text).toContain(
    'a.js:2 (numbered as in the base, before your change)\n```\nold\n```\nWhy remove it?',
  );
  expect(said[0].text).toContain('a.js:4\n````\nmoves ```\n````\nRename it.');
  expect(said[0].text).toMatch(
    /a.js:3 \(the line has changed.*\n```\nchanges\n```\n<comment-\w+>\nsecurity-reviewer/,
  );
  expect(said[0].text).not.toContain('Never mind');
  expect(userText(machine.model.requests.at(-1))).toContain(said[0].text);
  expect(await review.comments.list(run.id)).toEqual([]);
});
