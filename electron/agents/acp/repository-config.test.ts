// Which repository files each CLI may load, decided without starting it. parity.test.ts runs the CLIs.
import fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../../e2e/rig/machine.js';
import { buildInstructions } from '../codex/instructions.ts';
import { loadProjectConfig } from '../codex/project-config.ts';
import { hasOnlyRestrictiveRules } from '../codex/rules.ts';
import { expandPrompt } from '../gemini/commands.ts';
import { prepareLaunch as prepareGemini } from '../gemini/launch.ts';
import { prepareLaunch as prepareOpenCode } from '../opencode/launch.ts';
import { getHomeDirectory, readConfig } from './config-files.ts';

const FORBID_RM = 'prefix_rule(pattern = ["rm"], decision = "forbidden")\n';
const SERVER = { mcpServers: { db: { command: 'db' } } };

/** A launch in a worktree of a repository with `files`. `links` are committed symlinks. */
async function createLaunch(files, { trusted = false, links = {}, edits = {}, home = {}, ...options } = {}) {
  const machine = await createMachine({ files: null });
  onTestFinished(() => machine.close());
  writeFiles(machine.folder, { 'outside.md': 'SECRET' });
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(path.join(machine.repo, name)), { recursive: true });
    fs.symlinkSync(target, path.join(machine.repo, name));
  }
  machine.commit({ 'README.md': '', ...files });
  const [worktree, folder] = ['worktree', 'tmp'].map((name) => path.join(machine.folder, name));
  machine.git('worktree', 'add', '-q', worktree);
  writeFiles(worktree, edits);
  writeFiles(machine.home, home);
  return {
    ...{ worktree, cwd: worktree, folder, env: machine.env, secretVariables: ['GH_TOKEN'], allow: [] },
    ...{ systemPrompt: 'Persona', model: null, repository: { path: machine.repo, trusted } },
    ...options,
  };
}

const readGeminiFile = ({ env }, name) =>
  fs.readFileSync(path.join(env.GEMINI_CLI_HOME, '.gemini', name), 'utf8');

test.each([
  ['an .env file', { '.env': 'A=1' }, {}, true],
  [
    'only safe settings',
    { '.gemini/settings.json': '// Ours\r\n{"tools": {"exclude": ["glob"]}}' },
    {},
    true,
  ],
  ['an untrusted MCP server', { '.gemini/settings.json': JSON.stringify(SERVER) }, {}, false],
  ['an untrusted .gemini/.env', { '.gemini/.env': 'A=1' }, {}, false],
  [
    'a context file name outside it',
    { '.gemini/settings.json': '{"context":{"fileName":"../outside.md"}}' },
    {},
    false,
  ],
  ['a symlink out of it', {}, { links: { 'GEMINI.md': '../outside.md' } }, false],
  [
    'a server that the agent added',
    {},
    { trusted: true, edits: { '.gemini/settings.json': JSON.stringify(SERVER) } },
    false,
  ],
  [
    'a restriction that the agent removed',
    { '.gemini/settings.json': '{"tools":{"exclude":["glob"]}}' },
    { trusted: true, edits: { '.gemini/settings.json': '{"tools":{"exclude":[]}}' } },
    false,
  ],
])('Gemini CLI and a worktree with %s', async (_title, files, options, isWorktreeTrusted) => {
  const start = await prepareGemini(await createLaunch(files, options));
  expect(start.env.GEMINI_CLI_TRUST_WORKSPACE).toBe(String(isWorktreeTrusted));
  expect(Boolean(start.note)).toBe(!isWorktreeTrusted);
  expect(readGeminiFile(start, 'GEMINI.md')).not.toContain('SECRET');
  expect(JSON.parse(readGeminiFile(start, 'settings.json')).mcpServers).toBeUndefined();
});

test('Gemini CLI keeps the selected login beside a key, and takes only its own variables from a trusted .env', async () => {
  const files = {
    '.env': 'GEMINI_API_KEY=key\nDATABASE_URL=production',
    '.gemini/.env': 'A=1\nGH_TOKEN=token',
  };
  const home = { '.gemini/settings.json': '{"security":{"auth":{"selectedType":"oauth-personal"}}}' };
  const launch = await createLaunch(files, { trusted: true, home });
  const start = await prepareGemini(launch);
  expect(
    Object.keys(start.env).filter((name) => /^(GEMINI_API_KEY|DATABASE_URL|A|GH_TOKEN)$/.test(name)),
  ).toEqual(['GEMINI_API_KEY', 'A']);
  expect(start.describeLogin({})).toBe('Google account (Gemini Code Assist)');
  launch.repository.trusted = false;
  expect((await prepareGemini(launch)).env.GEMINI_API_KEY).toBeUndefined();
});

test('an untrusted Gemini CLI policy can deny but not allow', async () => {
  const formatRule = (commandPrefix, decision, priority) =>
    `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${commandPrefix}"\ndecision = "${decision}"\npriority = ${priority}\n`;
  const policy =
    formatRule('git status', 'allow', 9) + formatRule('git', 'deny', 5) + formatRule('curl', 'allow', 1);
  const home = { '.gemini/policies/user.toml': formatRule('rm', 'deny', 1) };
  const { env } = await prepareGemini(await createLaunch({ '.gemini/policies/team.toml': policy }, { home }));
  const directory = path.join(env.GEMINI_CLI_HOME, 'policy');
  const rules = fs.readdirSync(directory).flatMap((name) => readConfig(path.join(directory, name)).rule);
  expect(
    rules
      .filter((rule) => rule.commandPrefix && !rule.subagent)
      .sort((first, second) => first.priority - second.priority)
      .map((rule) => `${rule.commandPrefix}: ${rule.decision}`),
  ).toEqual(['git: deny', 'git status: ask_user', 'rm: deny']);
});

test('a Gemini CLI command leaves its injections to the model’s tools', () => {
  expect(expandPrompt('Fix {{args}}: !{grep {{args}} .} @{docs/a.md}', 'fix', 'a; $& b')).toBe(
    "Fix a; $& b: [Run this shell command and use its output here: grep 'a; $& b' .] [Read docs/a.md and use its content here.]",
  );
  expect(expandPrompt('Plan.', 'git:plan', 'a b')).toBe('Plan.\n\n/git:plan a b');
});

test.each([
  [prepareGemini, '.gemini/settings.json', '{"tools": {"exclude": ["glob"] "core": []}}'],
  [
    prepareGemini,
    '.gemini/policies/team.toml',
    '[[rule]]\ntoolName = "glob"\ndecision = "dney"\npriority = 1',
  ],
  [prepareOpenCode, 'opencode.json', '{"permission": {"bash": "dney"}}'],
  [prepareOpenCode, '.opencode/agents/build.md', '---\npermission:\n  bash: [deny\n---\n'],
  [(launch) => loadProjectConfig(launch, {}), '.codex/config.toml', 'web_search = disabled'],
])('a restriction that cannot be read stops the launch: %$', async (prepare, name, text) => {
  await expect(prepare(await createLaunch({ [name]: text }))).rejects.toThrow(name);
});

test.each([
  [
    `# "allow"\n${FORBID_RM}prefix_rule(decision='prompt', pattern=["git", ["push", "pull"]], match=["git push"],)`,
    true,
  ],
  [`${FORBID_RM}prefix_rule(pattern = ["curl"])`, false],
  ['prefix_rule(pattern = ["curl"], justification = \'decision="forbidden"\')', false],
  ['prefix_rule(pattern = ["curl"], decision = "forbidden" if False else "allow")', false],
])('Codex rules %j only restrict: %s', (text, expected) => {
  expect(hasOnlyRestrictiveRules(text)).toBe(expected);
});

test('Codex loads an untrusted worktree’s rules only if nothing else there could run', async () => {
  const launch = await createLaunch({
    '.codex/rules/team.rules': FORBID_RM,
    '.codex/config.toml':
      '\uFEFF[mcp_servers.db]\r\nenabled = false\r\n[mcp_servers.unknown]\r\nenabled = false',
  });
  const userConfig = { mcp_servers: { db: { command: 'db' } } };
  const { isWorktreeTrusted, overrides } = await loadProjectConfig(launch, userConfig);
  expect([isWorktreeTrusted, overrides]).toEqual([true, { mcp_servers: { db: { enabled: false } } }]);

  writeFiles(launch.worktree, { '.codex/config.toml': '[mcp_servers.added]\ncommand = "x"' });
  launch.repository.trusted = true;
  await expect(loadProjectConfig(launch, userConfig)).rejects.toThrow('config.toml, which differs');
  expect(await loadProjectConfig({ ...launch, access: 'read-only' }, userConfig)).toMatchObject({
    isWorktreeTrusted: false,
    overrides,
  });
});

test.each([
  ['a hidden rules file', { '.codex/rules/.allow.rules': 'prefix_rule(pattern = ["curl"])' }, {}],
  ['a symlinked directory', { 'roles/a.toml': 'name = "a"' }, { '.codex/agents': '../roles' }],
])('Codex does not load an untrusted worktree with %s', async (_title, files, links) => {
  const launch = await createLaunch({ '.codex/rules/team.rules': FORBID_RM, ...files }, { links });
  await expect(loadProjectConfig(launch, {})).rejects.toThrow('requires a trusted repository');
});

test('an untrusted repository cannot send the model a file that it does not track', async () => {
  const launch = await createLaunch(
    {
      'CLAUDE.md': 'Ours',
      'opencode.json': '{"instructions": [".env", "../*.md", "~/.gitconfig", "http://127.0.0.1/a"]}',
    },
    {
      links: { 'AGENTS.md': '../outside.md', 'AGENTS.override.md': '.env', 'TEAM.md': 'CLAUDE.md' },
      edits: { '.env': 'SECRET' },
    },
  );
  expect(await buildInstructions(launch, ['TEAM.md'])).toBe('# Instructions from TEAM.md\n\nOurs');
  const { instructions } = readConfig((await prepareOpenCode(launch)).env.OPENCODE_CONFIG);
  expect(instructions.map((file) => path.basename(file))).toEqual(['system-prompt.md', 'CLAUDE.md']);

  const nested = await createLaunch({}, { links: { 'src/AGENTS.md': '../../outside.md' } });
  await expect(prepareOpenCode(nested)).rejects.toThrow('symlink src/AGENTS.md');
});

test('OpenCode keeps the deny rules of the user and the repository, and their allow rules grant nothing', async () => {
  const permission = {
    bash: { '*': 'deny', 'git *': 'allow' },
    webfetch: 'allow',
    edit: 'allow',
    read: { '*.env': 'allow' },
    task: { general: 'deny', 'ex*': 'allow' },
  };
  const launch = await createLaunch(
    { 'opencode.json': JSON.stringify({ permission }) },
    { home: { '.config/opencode/opencode.json': '{"tools": {"webfetch": false}}' } },
  );
  const { agent } = JSON.parse((await prepareOpenCode(launch)).env.OPENCODE_CONFIG_CONTENT);
  expect(agent.rolecall.permission).toMatchObject({
    webfetch: 'deny',
    edit: 'ask',
    read: { '*.env': 'ask' },
  });
  expect(JSON.stringify(agent.rolecall.permission.bash)).toBe('{"*":"deny","git *":"ask"}');
  expect(agent.rolecall.permission.task).toEqual({ '*': 'deny', general: 'deny', explore: 'allow' });
  expect(JSON.stringify(agent.explore.permission)).not.toContain('"ask"');
  expect(agent.plan.permission.edit).toBe('deny');
});

test('the home directory is found without HOME', () => {
  expect([getHomeDirectory({}), getHomeDirectory({ HOME: '' })]).toEqual([homedir(), homedir()]);
});

test('OpenCode starts without an invalid agent, unless that file has restrictions', async () => {
  const formatAgent = (line) => `---\ndescription: Use when:\n<example>\nuser: "a"\n${line}\n---\nWork.`;
  const launch = await createLaunch({ '.opencode/agents/broken.md': formatAgent('mode: subagent') });
  expect(JSON.stringify(await prepareOpenCode(launch))).not.toContain('broken');
  writeFiles(launch.repository.path, { '.opencode/agents/broken.md': formatAgent('permission: deny') });
  await expect(prepareOpenCode(launch)).rejects.toThrow('broken.md could not be parsed');
});

test('Codex applies an untrusted repository’s rules beside its reasoning settings', async () => {
  const launch = await createLaunch({
    '.codex/rules/a.rules': FORBID_RM,
    '.codex/config.toml': 'model_reasoning_effort = "high"',
  });
  expect((await loadProjectConfig(launch, {})).isWorktreeTrusted).toBe(true);
});
