import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../e2e/rig/machine.js';
import { setUpRuns } from '../../e2e/rig/runs.js';
import { commitFile } from '../../e2e/stand-ins/model.js';
import { MARKER_VARIABLE } from '../processes/sweep.ts';
import { servicesOn } from '../../e2e/rig/vitest.js';

const NOTE_CALL = '#!/bin/sh\nprintf "%s\\n" "${0##*/}" "$@" > "$HOME/call"\n';

test('the editor is the setting, else a graphical $VISUAL, else a known one', async () => {
  const { machine, services, run } = await setUpRuns();
  const { id, worktree } = await run(commitFile('a.txt'));
  const opened = async (target = 'editor') => {
    await services.worktrees.open(id, target);
    const file = path.join(machine.home, 'call');
    await expect.poll(() => fs.readFileSync(file, 'utf8')).toContain(worktree);
    const call = fs.readFileSync(file, 'utf8').trim().split('\n');
    fs.rmSync(file);
    return call;
  };
  await expect(opened('folder')).rejects.toThrow('was not found');
  await expect(opened('terminal')).rejects.toMatchObject({ fix: expect.stringContaining('Set “terminal”') });
  await expect(opened()).rejects.toMatchObject({ fix: expect.stringContaining('Set “editor”') });

  for (const name of ['zed', 'vim', 'gvim', 'xdg-open', 'open', '../home/My Apps/edit'])
    writeFiles(machine.bin, { [name]: NOTE_CALL });
  machine.env.VISUAL = 'vim';
  expect(await opened()).toEqual(['zed', worktree]);
  machine.env.VISUAL = 'gvim -f';
  expect(await opened()).toEqual(['gvim', '-f', worktree]);
  await services.settings.changeUser({ editor: '~/My Apps/edit' });
  expect(await opened()).toEqual(['edit', worktree]);
  await services.settings.changeUser({ editor: `"${machine.home}/My Apps/edit" --profile 'a b'` });
  expect(await opened()).toEqual(['edit', '--profile', 'a b', worktree]);
  expect((await opened('folder')).slice(1)).toEqual([worktree]);
  await services.settings.changeUser({ editor: 'zed; vim' });
  await expect(opened()).rejects.toThrow('“zed; vim” was not found');
});

test('a terminal goes on with the conversation in the worktree, without tokens or the marker', async () => {
  const { machine, project, key } = await setUpRuns();
  machine.env.XDG_DATA_HOME = path.join(machine.home, `it's $my "data"!`);
  machine.env.GH_TOKEN = 'secret';
  const services = servicesOn(machine);
  const projectId = (await services.projects.at(project.path)).id;
  await services.issues.add(projectId, { title: 'Add a greeting' });
  machine.model.steps.push(...commitFile('a.txt'));
  const { id } = await services.runs.start({ projectId, key, allow: ['Bash'] }, { attended: false });
  await expect(services.worktrees.open(id, 'terminal')).rejects.toThrow('still live');
  const { worktree } = await services.runs.ended(id);

  fs.unlinkSync(path.join(machine.bin, 'claude'));
  writeFiles(machine.bin, {
    claude: '#!/bin/sh\n{ pwd; echo "$@"; env; } > "$HOME/part"; mv "$HOME/part" "$HOME/call"\n',
    // As a terminal that was already running would, it starts somewhere else.
    'gnome-terminal': '#!/bin/sh\n[ "$1" = -- ] && cd / && exec "$2"\n',
  });
  await services.settings.changeUser({ terminal: 'gnome-terminal' });
  await services.worktrees.open(id, 'terminal');
  const call = () => fs.readFileSync(path.join(machine.home, 'call'), 'utf8');
  await expect.poll(call).toContain(`${worktree}\n--resume `);
  expect(call()).toContain(`--checkout-stand-in ${worktree} `);
  expect(call()).toContain('=core.hooksPath');
  expect(call()).not.toContain('GH_TOKEN');
  expect(call()).not.toContain(MARKER_VARIABLE);
});
