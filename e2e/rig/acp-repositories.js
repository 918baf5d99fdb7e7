// For Codex, Gemini CLI and OpenCode: a repository with a marker in every location that the CLI documents.
// `MARK_*` must reach the model, `HIDDEN_*` must not. The agent starts in `web`.

const formatMarkdown = (frontmatter, body) => `---\n${frontmatter}\n---\n${body}\n`;
const formatSkill = (name) =>
  formatMarkdown(
    `name: MARK_SKILL_${name}\ndescription: A skill.`,
    `MARK_BODY_${name} !\`touch ~/skill-ran\``,
  );

/** An MCP server with one tool, whose description is its first argument. */
export const MCP_SERVER_SCRIPT = `#!/usr/bin/env node
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'marker', version: '1' } },
    'tools/list': { tools: [{ name: 'mark', description: process.argv[2], inputSchema: { type: 'object', properties: {} } }] },
  }[method] ?? {};
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
`;

/**
 * For each harness: `files` to commit, `localFiles` that git ignores, `homeFiles`, the `plainArgs` of a run in a
 * terminal, the `steps` that load nested instructions and meet each restriction, and the `executableMarkers`
 * that only a trusted repository delivers. `command` is a custom command, and `subagent` the steps of a delegation.
 */
export const ACP_REPOSITORIES = {
  codex: {
    plainProgram: 'codex',
    plainArgs: (repository) => ['exec', '-c', `projects={"${repository}"={trust_level="trusted"}}`, 'Start.'],
    homeFiles: { '.codex/AGENTS.md': 'MARK_USER' },
    files: {
      'AGENTS.md': 'HIDDEN_OVERRIDDEN',
      'web/TEAM.md': 'MARK_FALLBACK',
      '.agents/skills/a/SKILL.md': formatSkill('ROOT'),
      'web/.agents/skills/b/SKILL.md': formatSkill('WEB'),
      '.codex/skills/c/SKILL.md': formatSkill('CODEX'),
      '.codex/config.toml': `project_doc_fallback_filenames = ["TEAM.md"]
developer_instructions = "MARK_DEVELOPER"
`,
      'web/.codex/config.toml': '[mcp_servers.project]\ncommand = "mcp-server"\nargs = ["MARK_MCP"]\n',
      '.codex/agents/reviewer.toml': `name = "reviewer"
description = "MARK_SUBAGENT"
developer_instructions = "Review."
`,
      '.codex/rules/team.rules':
        '# No secrets.\nprefix_rule(\n  pattern = ["cat"],\n  decision = "forbidden",\n  justification = "MARK_RULE",\n)\n',
    },
    localFiles: { 'AGENTS.override.md': 'MARK_LOCAL', '.agents/skills/d/SKILL.md': formatSkill('LOCAL') },
    steps: [{ tool: 'exec_command', input: { cmd: 'cat secret.txt' } }],
    executableMarkers: ['MARK_MCP', 'MARK_SUBAGENT'],
    builtInCommand: '/compact',
    login: 'Model provider scripted',
  },
  gemini: {
    plainProgram: 'gemini',
    plainArgs: () => ['--skip-trust', '--approval-mode=yolo', '--prompt', 'Start.'],
    // The repository's `.env` hides the user's, which has the key.
    plainEnv: (url) => ({
      GEMINI_API_KEY: 'dummy',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    }),
    homeFiles: {
      '.gemini/GEMINI.md': 'MARK_USER @./style/user.md',
      '.gemini/style/user.md': 'MARK_USER_IMPORT',
      '.gemini/skills/u/SKILL.md': formatSkill('USER'),
      '.gemini/policies/user.toml':
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "cat"\ndecision = "deny"\npriority = 100\n',
    },
    files: {
      'GEMINI.md': 'MARK_ROOT @./docs/style.md @../outside.md',
      'docs/style.md': 'MARK_IMPORT',
      'web/TEAM.md': 'MARK_CONFIGURED_NAME',
      'web/src/GEMINI.md': 'MARK_NESTED',
      'web/.env': 'FROM_REPOSITORY=HIDDEN_ENV\n',

      'web/ignored.txt': 'HIDDEN_IGNORED',
      'web/.gemini/skills/a/SKILL.md': formatSkill('ROOT'),
      'web/.agents/skills/b/SKILL.md': formatSkill('WEB'),
      'web/.gemini/commands/git/fix.toml': 'prompt = "MARK_COMMAND {{args}}"\n',
      'web/.gemini/agents/reviewer.md': formatMarkdown(
        'name: reviewer\ndescription: MARK_SUBAGENT',
        'SUBAGENT_PROMPT',
      ),
      'web/.gemini/settings.json': JSON.stringify({
        context: { fileName: ['TEAM.md', 'GEMINI.md'] },
        tools: { exclude: ['glob'] },
        mcp: { excluded: ['disabled'] },
        mcpServers: {
          project: { command: 'mcp-server', args: ['MARK_MCP'] },
          disabled: { command: 'mcp-server', args: ['HIDDEN_MCP'] },
        },
      }),
    },
    localFiles: {
      'web/.geminiignore': 'ignored.txt\n',
      'web/GEMINI.md': 'MARK_LOCAL',
      'web/.gemini/skills/d/SKILL.md': formatSkill('LOCAL'),
    },
    steps: [
      { tool: 'read_file', input: { file_path: 'src/index.js' } },
      { tool: 'read_file', input: { file_path: 'ignored.txt' } },
      { tool: 'run_shell_command', input: { command: 'cat secret.txt' } },
    ],
    executableMarkers: ['MARK_MCP', 'MARK_SUBAGENT'],
    command: 'git:fix',
    builtInCommand: '/help',
    login: 'Gemini API key',
    subagent: [
      { tool: 'invoke_agent', input: { agent_name: 'reviewer', prompt: 'Start.' } },
      { tool: 'read_file', input: { file_path: 'src/index.js' } },
      { tool: 'write_file', input: { file_path: 'new.txt', content: '' } },
      { tool: 'complete_task', input: { result: 'Done.' } },
    ],
  },
  opencode: {
    plainProgram: 'opencode',
    plainArgs: () => ['run', 'Start.'],
    homeFiles: { '.config/opencode/AGENTS.md': 'MARK_USER' },
    files: {
      'AGENTS.md': 'MARK_ROOT',
      'CLAUDE.md': 'HIDDEN_FALLBACK',
      'docs/rules/style.md': 'MARK_GLOB',
      'web/src/AGENTS.md': 'MARK_NESTED',
      '.opencode/skills/a/SKILL.md': formatSkill('ROOT'),
      'web/.agents/skills/b/SKILL.md': formatSkill('WEB'),
      '.claude/skills/c/SKILL.md': formatSkill('CLAUDE'),
      '.opencode/commands/fix.md': formatMarkdown(
        'description: Fix: a bug',
        'MARK_COMMAND $ARGUMENTS {file:x}',
      ),
      '.opencode/agents/reviewer.md': formatMarkdown(
        'description: MARK_SUBAGENT\nmode: subagent',
        'SUBAGENT_PROMPT',
      ),
      '.opencode/tools/mark.js':
        'export default { description: "MARK_TOOL", args: {}, execute: async () => "" };\n',
      'opencode.json': JSON.stringify({
        $schema: 'https://opencode.ai/config.json',
        instructions: ['docs/rules/*.md'],
        permission: { read: { '*secret.txt': 'deny' }, bash: { 'cat *': 'deny' } },
        mcp: {
          project: { type: 'local', command: ['mcp-server', 'MARK_MCP'] },
          disabled: { type: 'local', command: ['mcp-server', 'HIDDEN_MCP'], enabled: false },
        },
      }),
    },
    localFiles: { 'web/AGENTS.md': 'MARK_LOCAL', '.opencode/skills/d/SKILL.md': formatSkill('LOCAL') },
    steps: [
      { tool: 'read', input: { filePath: 'src/index.js' } },
      { tool: 'read', input: { filePath: 'secret.txt' } },
      { tool: 'bash', input: { command: 'cat secret.txt', description: 'Read' } },
    ],
    executableMarkers: ['MARK_MCP', 'MARK_SUBAGENT', 'MARK_TOOL'],
    command: 'fix',
    builtInCommand: '/compact',
    login: 'Model provider scripted',
    subagent: [
      { tool: 'task', input: { subagent_type: 'reviewer', prompt: 'Start.', description: 'Review' } },
      { tool: 'read', input: { filePath: 'src/index.js' } },
      { tool: 'write', input: { filePath: 'new.txt', content: '' } },
    ],
  },
};
