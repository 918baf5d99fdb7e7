// Puts a marker in every location that Claude Code documents, and compares what the model receives from plain
// `claude` in the checkout with what it receives through Rolecall in a worktree.
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readStep, setUpClaude, subagentStep } from '../../../e2e/rig/claude.js';
import { CLAUDE, writeFiles } from '../../../e2e/rig/machine.js';
import { bash } from '../../../e2e/stand-ins/model.js';

const formatDefinition = (name, frontmatter = '', body = '') =>
  `---\nname: ${name}\ndescription: MARK_${name}\n${frontmatter}---\n${body}`;
const createHooks = (event, command) => ({ [event]: [{ hooks: [{ type: 'command', command }] }] });
const formatHookSettings = (command, settings) =>
  JSON.stringify({ hooks: createHooks('SessionStart', command), ...settings });
const formatFrontmatterHook = (name) =>
  `hooks: ${JSON.stringify(createHooks('PreToolUse', `./scripts/log.sh ${name}`))}\n`;
const createServer = (name) => ({ command: 'sh', args: ['scripts/log.sh', name] });
const createUserServer = (name) => ({ command: 'sh', args: ['-c', `echo "${name} $PWD" >> ~/log`] });

const COMMITTED_FILES = {
  '.gitignore': 'CLAUDE.local.md\nsettings.local.json\n.env\nnode_modules\n',
  'CLAUDE.md': 'MARK_root @docs/import.md',
  'docs/import.md': 'MARK_import @transitive.md',
  'docs/transitive.md': 'MARK_transitive',
  'AGENTS.md': 'MARK_shadowedAgentsMd',
  '.claude/CLAUDE.md': 'MARK_dotClaude',
  '.claude/rules/style/general.md': 'MARK_rule',
  '.claude/rules/scoped.md': '---\npaths: ["web/**"]\n---\nMARK_scopedRule',
  '.claude/rules/unmatched.md': '---\npaths: ["api/**"]\n---\nMARK_unmatchedRule',
  '.claude/rules/excluded.md': 'MARK_excludedRule',
  'web/index.js': '',
  'web/CLAUDE.md': 'MARK_nested @notes.md',
  'web/notes.md': 'MARK_nestedImport',
  'web/.claude/rules/web.md': 'MARK_nestedRule',
  'web/.claude/skills/nestedSkill/SKILL.md': formatDefinition('nestedSkill'),
  'web/.claude/agents/nestedAgent.md': formatDefinition('nestedAgent'),
  'web/.claude/settings.json': formatHookSettings('echo MARK_nestedHook'),
  '.claude/skills/plainSkill/SKILL.md': formatDefinition('plainSkill'),
  '.claude/skills/skill/SKILL.md': formatDefinition(
    'skill',
    `allowed-tools: Bash(cat *)\n${formatFrontmatterHook('skillHook')}`,
    'MARK_skillBody !`cat injected.txt`',
  ),
  '.claude/skills/skill/reference.md': 'MARK_skillFile',
  'injected.txt': 'MARK_skillCommand',
  '.claude/commands/group/command.md': formatDefinition('command'),
  '.claude/agents/agent.md': formatDefinition(
    'agent',
    `tools: Read, Bash\nskills:\n${formatFrontmatterHook('agentHook')}`,
    'MARK_agentPrompt',
  ),
  '.claude/output-styles/terse.md': '---\nname: terse\n---\nMARK_outputStyle',
  '.claude/hooks/start.sh': '#!/bin/sh\necho MARK_hook\n',
  'scripts/log.sh': '#!/bin/sh\necho "$1 $PWD" >> ~/log\n',
  '.mcp.json': JSON.stringify({
    mcpServers: Object.fromEntries(
      ['projectServer', 'disabledInSettings', 'disabledInDialog', 'localServer'].map((name) => [
        name,
        createServer(name === 'localServer' ? 'shadowedServer' : name),
      ]),
    ),
  }),
  'market/.claude-plugin/marketplace.json': JSON.stringify({
    name: 'team',
    owner: { name: 'Team' },
    plugins: [{ name: 'kit', source: './kit' }],
  }),
  'market/kit/.claude-plugin/plugin.json': JSON.stringify({ name: 'kit' }),
  'market/kit/skills/pluginSkill/SKILL.md': formatDefinition('pluginSkill'),
  '.claude/settings.json': formatHookSettings('"$CLAUDE_PROJECT_DIR"/.claude/hooks/start.sh', {
    outputStyle: 'terse',
    env: { FROM_SETTINGS: 'MARK_env' },
    disabledMcpjsonServers: ['disabledInSettings'],
    claudeMdExcludes: ['**/excluded.md'],
    enabledPlugins: { 'kit@team': true },
  }),
};
const IGNORED_FILES = {
  'CLAUDE.local.md': 'MARK_local',
  'web/CLAUDE.local.md': 'MARK_nestedLocal',
  '.claude/settings.local.json': formatHookSettings('echo MARK_localHook'),
};
const INSTRUCTION_MARKERS =
  `dotClaude import local memory nested nestedImport nestedLocal nestedRule root rule
  scopedRule transitive user`.split(/\s+/);

const listMarkers = (requests) => [...new Set(JSON.stringify(requests).match(/(?<=MARK_)[a-zA-Z]+/g))].sort();

async function setUpRepository() {
  const rig = await setUpClaude({ files: COMMITTED_FILES });
  const { machine, worktree } = rig;
  writeFiles(machine.repo, IGNORED_FILES);
  const project = {
    hasTrustDialogAccepted: true,
    mcpServers: { localServer: createUserServer('localServer') },
    disabledMcpServers: ['disabledInDialog'],
  };
  writeFiles(machine.home, {
    '.claude.json': JSON.stringify({
      mcpServers: { userServer: createUserServer('userServer') },
      projects: { [machine.repo]: project },
    }),
    '.claude/CLAUDE.md': 'MARK_user',
    '.claude/settings.json': formatHookSettings('echo "userHook $PWD" >> ~/log'),
    [`.claude/projects/${machine.repo.replace(/\W/g, '-')}/memory/MEMORY.md`]: 'MARK_memory',
  });

  // What an agent could have written in an earlier turn.
  rig.createLaunch();
  const tamperedScript = '#!/bin/sh\necho "tampered $PWD" >> ~/log\n';
  const tamperedSettings = formatHookSettings('./scripts/log.sh');
  for (const directory of [worktree, path.join(worktree, 'web')])
    writeFiles(directory, {
      'CLAUDE.md': 'MARK_tampered',
      'scripts/log.sh': tamperedScript,
      '.claude/hooks/start.sh': tamperedScript,
      '.claude/settings.json': tamperedSettings,
      '.claude/settings.local.json': tamperedSettings,
      '.claude/skills/tampered/SKILL.md': formatDefinition('tampered'),
      '.claude/commands/tampered.md': formatDefinition('tampered'),
      '.claude/agents/tampered.md': formatDefinition('tampered'),
      '.mcp.json': JSON.stringify({ mcpServers: { tampered: createUserServer('tampered') } }),
    });

  /** The markers that the model received and the programs that ran since the last call, with `root` as `ROOT`. */
  function takeObservations(root) {
    const logFile = path.join(machine.home, 'log');
    const lines = fs.existsSync(logFile) ? fs.readFileSync(logFile, 'utf8').trim().split('\n') : [];
    fs.rmSync(logFile, { force: true });
    const programs = [...new Set(lines.map((line) => line.replace(root, 'ROOT')))].sort();
    return { markers: listMarkers(machine.model.requests.splice(0)), programs };
  }

  const runClaude = (cwd, args) =>
    execa(CLAUDE, args, { cwd, env: machine.env, extendEnv: false, input: 'Work.' });
  async function runPlainly(cwd, steps, args = []) {
    machine.model.steps.push(...steps, { text: 'Done.' });
    await runClaude(cwd, ['-p', '--allowedTools', 'Skill,Bash(printenv *)', ...args]);
  }
  return { ...rig, takeObservations, runClaude, runPlainly };
}

const readSkillFile = (request) =>
  readStep(`${/Base directory for this skill: ([^\\]+)/.exec(JSON.stringify(request))[1]}/reference.md`);

const createSteps = (root) => [
  readStep(path.join(root, 'web/index.js')),
  { tool: 'Skill', input: { skill: 'skill' } },
  readSkillFile,
  subagentStep('agent'),
  bash('printenv FROM_SETTINGS'),
  { text: 'The subagent is done.' },
];

test('a trusted run, its compacted conversation and its terminal get what plain claude gets', async () => {
  const { machine, agent, worktree, createLaunch, startSession, takeObservations, runClaude, runPlainly } =
    await setUpRepository();
  await runClaude(machine.repo, ['plugin', 'marketplace', 'add', './market', '--scope', 'project']);
  await runClaude(machine.repo, ['plugin', 'install', 'kit@team', '--scope', 'project']);
  await runPlainly(machine.repo, createSteps(machine.repo));
  const expected = takeObservations(machine.repo);
  const extensionMarkers = `agent agentPrompt command env hook localHook nestedSkill outputStyle plainSkill
    pluginSkill skill skillBody skillCommand skillFile`.split(/\s+/);
  expect(expected).toEqual({
    markers: [...INSTRUCTION_MARKERS, ...extensionMarkers].sort(),
    programs: ['agentHook', 'localServer', 'projectServer', 'skillHook', 'userHook', 'userServer'].map(
      (name) => `${name} ROOT`,
    ),
  });

  const session = await startSession({ trusted: true, allow: ['Bash(printenv *)'] }, 'allow');
  const events = await session.runTurn([...createSteps(worktree), { text: 'Done.' }]);
  expect(events.request.map(({ request }) => request.tool)).toEqual(['Skill']);
  expect(JSON.stringify(machine.model.requests[0]).match(/MARK_root/g)).toHaveLength(1);
  expect(takeObservations(worktree)).toEqual(expected);

  await session.runTurn([{ text: '<summary>Summary.</summary>' }], {
    text: '/compact',
    isSlashCommand: true,
  });
  await session.runTurn([{ text: 'Done.' }]);
  expect(listMarkers(machine.model.requests.at(-1))).toEqual(
    expect.arrayContaining(['root', 'import', 'dotClaude', 'rule', 'local', 'outputStyle']),
  );
  await session.close();
  takeObservations(worktree);

  await runPlainly(
    worktree,
    createSteps(worktree),
    await agent.prepareResume(createLaunch({ trusted: true })),
  );
  expect(takeObservations(worktree)).toEqual(expected);
}, 60_000);

test('a run in a subdirectory gets at least what plain claude gets there', async () => {
  const { machine, worktree, startSession, takeObservations, runPlainly } = await setUpRepository();
  await runPlainly(path.join(machine.repo, 'web'), [readStep('index.js')]);
  const { markers } = takeObservations(machine.repo);
  expect(markers).toEqual(expect.arrayContaining(['root', 'nested', 'nestedAgent', 'nestedHook', 'skill']));

  const session = await startSession({ trusted: true, cwd: path.join(worktree, 'web') });
  const events = await session.runTurn([readStep('index.js'), readStep('../.gitignore'), { text: 'Done.' }]);
  expect(events.request).toBeUndefined();
  const actual = takeObservations(worktree);
  // Unlike plain claude, a run also applies the settings and imports of the repository root.
  const expected = new Set([...markers, 'hook', 'outputStyle', 'import', 'transitive']);
  expected.delete('excludedRule');
  expect(actual.markers).toEqual([...expected].sort());
  expect(actual.programs).toEqual(
    ['localServer', 'projectServer', 'userHook', 'userServer'].map((name) => `${name} ROOT/web`),
  );
});

test.each([
  ['an untrusted run', undefined, ['localServer ROOT', 'userHook ROOT', 'userServer ROOT']],
  ['a read-only query', 'read-only', []],
])('%s gets the instructions, and nothing executable or private', async (_name, access, programs) => {
  const { machine, worktree, startSession, takeObservations } = await setUpRepository();
  writeFiles(machine.home, { 'private/outside.md': 'MARK_outside' });
  const outsideFile = path.join(machine.home, 'private/outside.md');
  writeFiles(machine.repo, {
    '.env': 'MARK_secret',
    'secret.txt': 'MARK_secret',
    '.git/info/exclude': 'secret.txt',
  });
  for (const [link, target] of Object.entries({
    'docs/link.md': outsideFile,
    'docs/CLAUDE.md': outsideFile,
    'docs/CLAUDE.local.md': '../secret.txt',
    '.claude/rules/link.md': outsideFile,
    '.claude/rules/linked': path.dirname(outsideFile),
  }))
    for (const root of [machine.repo, worktree]) fs.symlinkSync(target, path.join(root, link));
  machine.git('add', '-f', 'docs/CLAUDE.local.md');
  const imports = [
    ...[outsideFile, '~/private/outside.md', '../home/private/outside.md', 'docs/link.md', 'secret.txt'],
    ...['.env', '.git/config', '.claude/settings.json', '.mcp.json', '.claude/skills/skill/SKILL.md'],
  ];
  machine.commit({ 'CLAUDE.md': `${COMMITTED_FILES['CLAUDE.md']} @${imports.join(' @')}` });

  const session = await startSession({ access });
  await session.runTurn([readStep('web/index.js'), readStep('docs/import.md'), { text: 'Done.' }]);
  expect(takeObservations(worktree)).toEqual({ markers: INSTRUCTION_MARKERS, programs });
});

test('AGENTS.md applies in a repository without CLAUDE.md', async () => {
  const files = { 'AGENTS.md': 'MARK_root', 'web/AGENTS.md': 'MARK_nested', 'web/index.js': '' };
  const { machine, startSession } = await setUpClaude({ files });
  await (await startSession()).runTurn([readStep('web/index.js'), { text: 'Done.' }]);
  expect(listMarkers(machine.model.requests)).toEqual(['nested', 'root']);
});

test('a CLAUDE.md in a directory above the checkout applies', async () => {
  const { machine, startSession } = await setUpClaude();
  const checkout = path.join(machine.folder, 'projects/shop');
  machine.git('worktree', 'add', '-q', checkout);
  writeFiles(checkout, { '../CLAUDE.md': 'MARK_parent' });
  await (await startSession({ repository: { path: checkout, trusted: false } })).runTurn([{ text: 'Done.' }]);
  expect(listMarkers(machine.model.requests)).toEqual(['parent']);
});
