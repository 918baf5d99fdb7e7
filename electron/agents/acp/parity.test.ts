// Compares what the model receives from each CLI in a terminal and through Rolecall.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { ACP_REPOSITORIES, MCP_SERVER_SCRIPT } from '../../../e2e/rig/acp-repositories.js';
import { installAgent } from '../../../e2e/rig/agents.js';
import { createMachine, ROOT, writeFiles } from '../../../e2e/rig/machine.js';
import { textOf } from '../../../e2e/stand-ins/model.js';
import { MARKER_VARIABLE, sweep } from '../../processes/sweep.ts';
import { findFolders } from '../../storage/folders.ts';
import { openAgent } from '../harnesses.ts';

const SYSTEM_PROMPT = 'Use @types/node and ```code```. PERSONA_TEXT';

const findMarkers = (requests) =>
  [...new Set(JSON.stringify(requests).match(/(MARK|HIDDEN)_[A-Z_]+/g))].sort();

/** The part of a request that compaction does not summarize. */
function getSystemText({ systemInstruction, input, messages }) {
  const systemMessages = (input ?? messages)?.filter(({ role }) => role === 'system' || role === 'developer');
  return textOf(systemInstruction?.parts ?? systemMessages);
}

async function setUpRepository(harness) {
  const fixture = ACP_REPOSITORIES[harness];
  const machine = await createMachine({
    files: { ...fixture.files, 'web/src/index.js': '// Code\n', 'web/secret.txt': 'HIDDEN_SECRET' },
  });
  onTestFinished(() => machine.close());
  installAgent(machine, harness);
  writeFiles(machine.home, fixture.homeFiles);
  writeFiles(machine.bin, { 'mcp-server': MCP_SERVER_SCRIPT });
  writeFiles(machine.folder, { 'outside.md': 'HIDDEN_OUTSIDE' });
  const [worktree, folder] = ['worktree', 'scratch'].map((name) => path.join(machine.folder, name));
  machine.git('worktree', 'add', '-q', worktree);
  writeFiles(machine.repo, fixture.localFiles);
  fs.mkdirSync(folder);
  const agent = await openAgent({ harness, command: '', args: [] }, findFolders(machine.env));

  /** Returns the model requests of a run in a terminal. */
  async function runPlainly() {
    machine.model.steps.push(...fixture.steps);
    const cwd = path.join(machine.repo, 'web');
    await execa(
      path.join(ROOT, 'e2e/agents/node_modules/.bin', fixture.plainProgram),
      fixture.plainArgs(machine.repo),
      {
        cwd,
        env: { ...machine.env, ...fixture.plainEnv?.(machine.model.url) },
        extendEnv: false,
        input: '',
      },
    );
    return machine.model.requests.splice(0);
  }

  async function startAgent(options) {
    const marker = randomUUID();
    const conversation = await agent.start({
      ...{ worktree, cwd: path.join(worktree, 'web'), folder, secretVariables: [], protectedPaths: [] },
      ...{ model: null, resume: null, budgetUsd: null, sandboxed: false, allow: ['Bash'] },
      env: { ...machine.env, [MARKER_VARIABLE]: marker },
      repository: { path: machine.repo, trusted: options.trusted },
      systemPrompt: SYSTEM_PROMPT,
      ...options,
    });
    const stop = () => sweep(marker, () => conversation.close());
    machine.onClose(stop);
    const stream = conversation.events[Symbol.asyncIterator]();
    const events = [];
    /** Sends a message and returns the model requests of its turn. */
    async function runTurn(text, { steps = [], isSlashCommand = false } = {}) {
      machine.model.steps.push(...steps);
      conversation.send(events.length, { text, images: [], isSlashCommand });
      do {
        events.push((await stream.next()).value);
        expect(events.at(-1)).not.toMatchObject({ type: expect.stringMatching(/failed|lost|request/) });
      } while (events.at(-1).type !== 'idle');
      return machine.model.requests.splice(0);
    }
    return { runTurn, stop, findEvent: (type) => events.findLast((event) => event.type === type) };
  }
  return { fixture, machine, runPlainly, startAgent };
}

test.each(Object.keys(ACP_REPOSITORIES))(
  '%s receives the repository’s configuration as in a terminal, and only instructions and restrictions without trust',
  { timeout: 180_000 },
  async (harness) => {
    const { fixture, machine, runPlainly, startAgent } = await setUpRepository(harness);
    const { steps, command, executableMarkers, subagent } = fixture;
    const fileMarkers = findMarkers([fixture.files, fixture.localFiles, fixture.homeFiles]).filter(
      (marker) => !/^(HIDDEN|MARK_BODY|MARK_COMMAND)/.test(marker),
    );
    const omitMarkers = (omitted) => fileMarkers.filter((marker) => !omitted.includes(marker));
    // Gemini CLI loads a project's subagent only after an acknowledgment in its terminal UI.
    expect(findMarkers(await runPlainly())).toEqual(
      omitMarkers(harness === 'gemini' ? ['MARK_SUBAGENT'] : []),
    );

    const agent = await startAgent({ trusted: true });
    const requests = await agent.runTurn('/compact breaks $MARK_SKILL_WEB now', {
      steps: [...steps, { text: 'The first answer.' }],
    });
    expect(findMarkers(requests)).toEqual(fileMarkers);
    expect(JSON.stringify(requests[0]).match(/MARK_(ROOT|LOCAL|USER)\b/g)).toHaveLength(
      harness === 'codex' ? 2 : 3,
    );
    expect(getSystemText(requests.at(-1))).toContain(SYSTEM_PROMPT);
    expect(agent.findEvent('login').description).toBe(fixture.login);

    const runCommand = async (text) => JSON.stringify(await agent.runTurn(text, { isSlashCommand: true }));
    expect(await runCommand('/MARK_SKILL_ROOT now')).toMatch(
      /MARK_BODY_ROOT|Load the skill \\"MARK_SKILL_ROOT/,
    );
    expect(fs.existsSync(path.join(machine.home, 'skill-ran'))).toBe(false);
    if (command) expect(await runCommand(`/${command} the bug`)).toContain('MARK_COMMAND the bug');
    expect(await runCommand('/etc/hosts is wrong')).toContain('/etc/hosts is wrong');
    await runCommand(fixture.builtInCommand);
    expect(agent.findEvent('note').text).toContain('no command /etc/hosts');
    expect(agent.findEvent('commands').commands.map(({ name }) => `/${name}`)).toEqual(
      expect.arrayContaining([
        '/MARK_SKILL_ROOT',
        fixture.builtInCommand,
        ...(command ? [`/${command}`] : []),
      ]),
    );
    const [nextRequest] = await agent.runTurn('Continue.');
    expect(JSON.stringify(nextRequest).includes('The first answer.')).toBe(
      fixture.builtInCommand !== '/compact',
    );
    expect(getSystemText(nextRequest)).toContain(SYSTEM_PROMPT);

    if (subagent) {
      // The subagent reads, and is denied the edit, for which it could not ask.
      const subagentRequests = await agent.runTurn('Delegate.', { steps: subagent });
      expect(JSON.stringify(subagentRequests[1])).toContain('SUBAGENT_PROMPT');
      expect(JSON.stringify(subagentRequests[2])).toContain('// Code');
      expect(fs.existsSync(path.join(machine.folder, 'worktree/web/new.txt'))).toBe(false);
    }
    await agent.stop();

    if (harness === 'codex') {
      const resume = agent.findEvent('started').conversation;
      const resumed = await startAgent({ trusted: true, resume, systemPrompt: 'SECOND_PERSONA' });
      await resumed.runTurn('/compact', { isSlashCommand: true });
      const systemText = getSystemText((await resumed.runTurn('Continue.'))[0]);
      expect(systemText).toContain('SECOND_PERSONA');
      expect(systemText).not.toContain(SYSTEM_PROMPT);
      await resumed.stop();

      await expect(startAgent({ trusted: false })).rejects.toThrow('requires a trusted repository');
      fs.rmSync(path.join(machine.repo, '.codex/rules'), { recursive: true });
      const denial =
        'default_permissions = "team"\npermissions.team.filesystem.":workspace_roots"."**/secret.txt" = "deny"\n';
      fs.appendFileSync(path.join(machine.repo, '.codex/config.toml'), denial);
    }
    const untrusted = await startAgent({ trusted: false });
    const untrustedRequests = await untrusted.runTurn('Start.', { steps });
    expect(findMarkers(untrustedRequests)).toEqual(omitMarkers([...executableMarkers, 'MARK_RULE']));
    expect(untrusted.findEvent('commands').commands).not.toContainEqual(
      expect.objectContaining({ name: command }),
    );
  },
);
