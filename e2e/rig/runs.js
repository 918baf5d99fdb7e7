import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { setUp } from './vitest.js';

/** A machine with one local issue, and short ways to run an agent on it. */
export async function setUpRuns({ issue = { title: 'Add a greeting' }, ...options } = {}) {
  const { machine, services, project } = await setUp(options);
  const { key } = await services.issues.add(project.id, issue);
  const entries = (run) => Array.fromAsync(services.transcripts.read(run.id));
  const start = (steps, { attended = false, ...request } = {}) => {
    machine.model.steps.push(...steps);
    return services.runs.start(
      { projectId: project.id, key, allow: attended ? [] : ['Bash'], ...request },
      { attended },
    );
  };
  return {
    machine,
    services,
    project,
    key,
    entries,
    /** Starts a run whose model takes `steps`. Unless it is attended, it may run any command. */
    start,
    run: async (steps, request) => services.runs.ended((await start(steps, request)).id),
    /** What the run's tools printed. */
    outputs: async (run) => (await entries(run)).flatMap((entry) => entry.output ?? []),
    /** Waits for a request that has no answer yet. */
    async nextRequest(run) {
      const find = async () =>
        (await entries(run)).find((entry) => entry.type === 'request' && !entry.answer);
      await expect.poll(find).toBeDefined();
      return find();
    },
    /** Expects that no run has left a branch, a worktree or a scratch file. */
    expectNothingLeft() {
      expect(machine.git('branch', '--list', 'rolecall*')).toBe('');
      expect(machine.git('worktree', 'list').split('\n')).toHaveLength(1);
      for (const folder of ['worktrees', 'scratch'])
        expect(fs.globSync(path.join(machine.data, folder, '*'))).toEqual([]);
    },
  };
}
