// Starts the pinned Claude Code through Rolecall's adapter, in a worktree of a machine's repository.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { claude } from '../../electron/agents/claude/claude.ts';
import { sweep } from '../../electron/processes/sweep.ts';
import { runEnvironment } from '../../electron/runs/workplace/environment.ts';
import { findFolders } from '../../electron/storage/folders.ts';
import { createMachine } from './machine.js';

export const readStep = (file_path) => ({ tool: 'Read', input: { file_path } });
export const writeStep = (file_path) => ({ tool: 'Write', input: { file_path, content: 'written' } });
export const subagentStep = (subagent_type, input) => ({
  tool: 'Agent',
  input: { subagent_type, description: 'Delegate', prompt: 'Work.', run_in_background: false, ...input },
});

export async function setUpClaude(machineOptions) {
  const machine = await createMachine(machineOptions);
  onTestFinished(() => machine.close());
  const [worktree, folder] = ['data/worktree', 'data/launch'].map((name) => path.join(machine.folder, name));
  fs.mkdirSync(folder, { recursive: true });
  const agent = claude({ command: '', args: [] }, findFolders(machine.env));

  function createLaunch({ trusted = false, ...overrides } = {}) {
    if (!fs.existsSync(worktree)) machine.git('worktree', 'add', '-q', worktree);
    return {
      ...{ worktree, cwd: worktree, folder, env: machine.env, repository: { path: machine.repo, trusted } },
      ...{ model: null, resume: null, budgetUsd: null, sandboxed: false, systemPrompt: '# Your role' },
      ...{ allow: [], protectedPaths: [], secretVariables: [] },
      ...overrides,
    };
  }

  async function startSession(overrides, permissionDecision = 'deny') {
    const marker = randomUUID();
    const env = runEnvironment(machine.env, { marker, mode: 'headless', secretVariables: [], git: {} });
    const conversation = await agent.start(createLaunch({ env, ...overrides }));
    const close = () => sweep(marker, () => conversation.close());
    machine.onClose(close);
    const stream = conversation.events[Symbol.asyncIterator]();
    let messageId = 0;

    /** Returns the events up to the next `idle` or `failed`, grouped by type. */
    async function readTurn() {
      const events = [];
      while (!['idle', 'failed'].includes(events.at(-1)?.type)) {
        const { value: event } = await stream.next();
        events.push(event);
        if (event.type === 'request') conversation.answer(event.id, { decision: permissionDecision });
      }
      return Object.groupBy(events, ({ type }) => type);
    }

    function runTurn(steps, message = { text: 'Work.' }) {
      machine.model.steps.push(...steps);
      conversation.send(++messageId, { images: [], ...message });
      return readTurn();
    }
    return { runTurn, readTurn, close };
  }
  return { machine, agent, worktree, createLaunch, startSession };
}
