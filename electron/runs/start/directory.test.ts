import path from 'node:path';
import { expect, test } from 'vitest';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { bash } from '../../../e2e/stand-ins/model.js';

test('a run starts in one package of a monorepo, with the instructions of that package', async () => {
  const files = {
    'package.json': '{}',
    'packages/web/package.json': '{}',
    'packages/web/CLAUDE.md': 'Use CSS modules.',
    'packages/web/test/fixtures/app/package.json': '{}',
    'services/api/go.mod': '',
  };
  const { machine, services, project, run, start, outputs } = await setUpRuns({ files });
  expect(await services.runs.listDirectories(project.id)).toEqual(['packages/web', 'services/api']);
  for (const directory of ['packages/wbe', 'package.json'])
    await expect(start([], { directory })).rejects.toThrow(`Directory ${directory} does not exist on main.`);
  await expect(start([], { directory: '../shop' })).rejects.toThrow('../shop is not inside the worktree.');

  const ended = await run([bash('pwd'), { text: 'Done.' }], { directory: 'packages/web' });
  expect(await outputs(ended)).toEqual([path.join(ended.worktree, 'packages/web')]);
  expect(JSON.stringify(machine.model.requests[0])).toContain('Use CSS modules.');
});
