// About 25 crashes in all. e2e/rig/crashes.js says how to try other points, or every one.
import fs from 'node:fs';
import path from 'node:path';
import { killRepeatedly, query } from '../rig/crashes.js';
import { writeFiles } from '../rig/machine.js';
import { addOrigin } from '../rig/origin.js';
import { expect, test } from '../rig/playwright.js';
import { isAlive, notedPids } from '../rig/processes.js';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { startGitHub } from '../stand-ins/github.js';
import { bash, textOf, userText } from '../stand-ins/model.js';

test.skip(process.platform !== 'linux', 'Left-over processes are looked for in /proc.');

/** An agent that does the same however often it is resumed: it lists its title in a shared file, and resolves conflicts there. */
function workOnce(request) {
  const [, title] = /^Title: (.*)$/m.exec(userText(request));
  if (/^exit 0$/m.test(textOf(request.messages.at(-1).content))) return { text: 'Done.' };
  return bash(
    `(grep -hv '^[<=>]' done.txt; echo ${title}) | sort -u > ~/${title}; cp ~/${title} done.txt; git add -A; ` +
      `if git rev-parse -q --verify MERGE_HEAD; then git commit -qm Resolve; else git commit -qm ${title}; fi; echo exit 0`,
  );
}

const subjects = (machine, branch) => machine.git('log', '--format=%s', `main..${branch}`).split('\n');
const branchesOf = (machine, title) =>
  machine
    .git(
      'for-each-ref',
      '--format=%(refname:short)',
      `refs/heads/rolecall/*-${title}`,
      `refs/heads/rolecall/*-${title}-*`,
    )
    .split('\n');

/** The runs as the next command tells of them: none is live, and one that was cut short says so. */
async function runsAfterCrash(machine) {
  const runs = await machine.json('runs', 'list');
  for (const { status, outcome } of runs.filter((run) => run.status !== 'succeeded'))
    expect({ status, ...outcome }).toEqual({
      status: 'interrupted',
      message: 'Rolecall closed while this run was under way.',
      fix: expect.stringContaining('Resume'),
    });
  return runs;
}

async function importPlan(machine, title, tasks) {
  const file = path.join(machine.folder, 'plan.json');
  fs.writeFileSync(file, JSON.stringify({ epic: { title }, tasks }));
  return (await machine.json('plan', 'import', file)).id;
}

test('kill -9 while saving leaves the old or the new', async ({ machine }) => {
  await machine.json('persona', 'set', 'scribe', '--role', 'Scribe', '--system-prompt', 'You write.');
  writeFiles(machine.config, {
    'personas/critic/persona.md': '---\nname: Critic\ndescription: Doubts.\n---\n\nYou doubt.\n',
    'settings.json': '{"maxRuns": 2}',
  });
  const file = (name) => () => fs.readFileSync(path.join(machine.config, name), 'utf8');
  const issues = () =>
    JSON.stringify(
      query(machine, `SELECT rest ->> 'title', body FROM issues LEFT JOIN issue_bodies USING (slot)`),
    );
  const saves = [
    [file('agent-personas.json'), (text) => ['persona', 'set', 'scribe', '--tone', text]],
    [file('personas/critic/persona.md'), (text) => ['persona', 'set', 'critic', '--tone', text]],
    [file('settings.json'), (_text, turn) => ['persona', 'default', turn % 2 ? 'critic' : 'scribe']],
    [issues, (text) => ['issue', 'add', '--title', text, '--body', 'Whole.']],
  ];
  await killRepeatedly(machine, { kills: 16, stride: 3, sameJobEvery: saves.length }, (round) => {
    const [read, args] = saves[round % saves.length];
    const [old, seen] = [read(), []];
    return {
      command: () => read() === old && args(`text${round}`, Math.floor(round / saves.length)),
      async afterKill() {
        seen.push(read());
        expect(await machine.cli(['persona', 'list'])).toMatchObject({ exitCode: 0, stderr: '' });
      },
      finished() {
        expect(read()).not.toBe(old);
        for (const text of seen) expect([old, read()]).toContain(text);
        expect(file('settings.json')()).toMatch(/"maxRuns": 2[^]*}$/);
        expect(file('agent-personas.json')()).toMatch(/You write\.[^]*]\n$/);
        expect(file('personas/critic/persona.md')()).toMatch(/You doubt\.\n$/);
        expect(issues()).not.toContain('null');
      },
    };
  });
});

test('kill -9 while issues sync removes none, and the next sync gets them all', async ({ machine }) => {
  const github = await startFakeGitHub({ generate: 220 });
  await github.connect(machine);
  const cached = () => query(machine, 'SELECT count(*) AS count FROM issues')[0].count;
  await killRepeatedly(machine, { kills: 8, stride: 7 }, (round) => {
    const before = cached();
    github.add({ title: `Round${round}` });
    return {
      command: () => ['issue', 'sync', '--full'],
      afterKill: () => expect(cached()).toBeGreaterThanOrEqual(before),
      async finished() {
        expect(cached()).toBe(github.issues.filter(({ pull }) => !pull).length);
        expect(await machine.json('issue', 'list', '--search', `Round${round} `)).toHaveLength(1);
      },
    };
  });
});

test('kill -9 while a plan syncs makes each issue once', async ({ machine }) => {
  const github = await startFakeGitHub();
  await github.connect(machine);
  await killRepeatedly(machine, { kills: 8, stride: 14 }, async () => {
    const before = github.issues.length;
    const id = await importPlan(machine, 'Epic', [
      { id: 'a', title: 'First' },
      { id: 'b', title: 'Second', dependsOn: ['a'] },
    ]);
    return {
      command: () => ['plan', 'sync', id, '--create-again'],
      afterKill() {},
      finished() {
        const made = github.issues.slice(before);
        expect(made.map(({ title }) => title)).toEqual(['Epic', 'First', 'Second']);
        expect([made[0].children.length, made[2].blockers.length]).toEqual([2, 1]);
      },
    };
  });
});

test('kill -9 during a run leaves it to be resumed, to one commit on one branch', async ({ machine }) => {
  machine.model.respond = workOnce;
  await killRepeatedly(machine, { kills: 6, stride: 18 }, async (round) => {
    const title = `work${round}`;
    const { key } = await machine.json('issue', 'add', '--title', title);
    let run;
    return {
      command: () =>
        run ? run.status !== 'succeeded' && ['runs', 'resume', run.runId] : ['run', key, '--allow', 'Bash'],
      afterKill: async () => (run = (await runsAfterCrash(machine)).find((each) => each.key === key)),
      async finished() {
        const runs = (await machine.json('runs', 'list')).filter((each) => each.key === key);
        expect(runs).toMatchObject([{ status: 'succeeded' }]);
        expect(branchesOf(machine, title)).toEqual([runs[0].branch]);
        expect(subjects(machine, runs[0].branch)).toEqual([title]);
        expect(machine.git('worktree', 'list').split('\n')).toHaveLength(round + 1);
      },
    };
  });
});

test('kill -9 during an epic merges each task once, through a conflict', async ({ machine }) => {
  machine.commit({ 'done.txt': 'start\n', '.rolecall/settings.json': '{"checks": ["test -s done.txt"]}' });
  machine.model.respond = workOnce;
  await killRepeatedly(machine, { kills: 6, stride: 45 }, async (round) => {
    const titles = [`left${round}`, `right${round}`];
    const tasks = titles.map((title) => ({ id: title, title, persona: 'backend-dev' }));
    const id = await importPlan(machine, `epic${round}`, tasks);
    const isOurs = ({ epic }) => epic?.planId === id;
    let done = false;
    return {
      command: () => !done && ['plan', 'run', id, '--allow', 'Bash', '--trust'],
      afterKill: async () => (done = (await runsAfterCrash(machine)).find(isOurs)?.status === 'succeeded'),
      async finished() {
        const runs = await machine.json('runs', 'list');
        const [epic, ...others] = runs.filter(isOurs);
        expect([epic.status, others]).toEqual(['succeeded', []]);
        expect(runs.filter(({ partOf }) => partOf === epic.runId)).toMatchObject(
          titles.map(() => ({ status: 'succeeded', worktree: null })),
        );
        expect(machine.git('show', `${epic.branch}:done.txt`)).toBe([...titles, 'start'].join('\n'));
        expect(
          subjects(machine, epic.branch)
            .filter((subject) => titles.includes(subject))
            .sort(),
        ).toEqual(titles);
        for (const title of [`epic${round}`, ...titles]) expect(branchesOf(machine, title)).toHaveLength(1);
      },
    };
  });
});

test('kill -9 during an update or a delivery opens one pull request, and leaves no hook running', async ({
  machine,
}) => {
  const origin = addOrigin(machine);
  const github = await startGitHub({ issues: [{ title: 'work' }] });
  await github.connect(machine);
  machine.model.respond = workOnce;
  const { runId, branch, worktree } = await machine.json('run', '1', '--allow', 'Bash', '--trust');
  writeFiles(machine.repo, { '.git/hooks/pre-commit': '#!/bin/sh\nsetsid sleep 600 >/dev/null 2>&1 &\n' });
  const afterKill = async () => {
    const held = query(machine, 'SELECT activity FROM run_holds');
    const { transcript } = await machine.json('runs', 'show', runId);
    for (const { activity } of held)
      expect(transcript.at(-1).text).toContain(`closed while the worktree was ${activity}`);
  };
  await killRepeatedly(machine, { kills: 6, stride: 9, sameJobEvery: 2 }, (round) => {
    const delivers = round % 2 === 1;
    writeFiles(worktree, { [`left${round}.txt`]: 'over' });
    const moved = !delivers && origin.advance('main', { [`theirs${round}.txt`]: 'new' });
    return {
      command: () => ['runs', delivers ? 'pr' : 'update', runId, '--hooks'],
      afterKill,
      async finished() {
        expect(machine.gitIn(worktree, 'status', '--porcelain')).toBe('');
        expect(machine.git('show', `${branch}:left${round}.txt`)).toBe('over');
        if (delivers) expect(origin.git('rev-parse', branch)).toBe(machine.git('rev-parse', branch));
        else expect((await machine.json('runs', 'list'))[0].base.commit).toBe(moved);
        expect(await github.api('GET', '/pulls')).toHaveLength(1);
      },
    };
  });

  // In both hooks git has written the merged files. Only in the second has it recorded a merge.
  origin.advance('main', { 'late.txt': 'new' });
  for (const [index, hook] of ['pre-merge-commit', 'commit-msg'].entries()) {
    writeFiles(machine.repo, {
      [`.git/hooks/${hook}`]: '#!/bin/sh\nrm "$0"\necho $$ >> ~/pids\nexec sleep 600\n',
    });
    const updating = machine.cli(['runs', 'update', runId, '--hooks']);
    await expect.poll(() => notedPids(machine)).toHaveLength(index + 1);
    updating.kill('SIGKILL');
    await updating;
    expect((await machine.json('runs', 'show', runId)).transcript.at(-2).text).toContain('merge was undone');
    expect(notedPids(machine).filter(isAlive)).toEqual([]);
    expect(machine.gitIn(worktree, 'status')).toMatch(/^On branch .*\nnothing to commit/);
  }
});
