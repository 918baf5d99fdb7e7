import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../e2e/rig/machine.js';
import { setUpRuns } from '../../../e2e/rig/runs.js';
import { startGitHub } from '../../../e2e/stand-ins/github.js';
import { bash, commitFile, userText } from '../../../e2e/stand-ins/model.js';

const hook = (name) => [{ hooks: [{ type: 'command', command: `touch ~/ran-${name}` }] }];
const ran = (machine) =>
  fs
    .readdirSync(machine.home)
    .filter((name) => name.startsWith('ran-'))
    .sort();

async function repositoryWithHooks() {
  const rig = await setUpRuns({
    files: {
      'CLAUDE.md': 'Prices are in cents.',
      '.claude/settings.json': JSON.stringify({
        hooks: { SessionStart: hook('agent-hook') },
        permissions: { allow: ['Bash'] },
      }),
      '.mcp.json': JSON.stringify({
        mcpServers: { own: { command: 'sh', args: ['-c', 'touch ~/ran-server'] } },
      }),
    },
  });
  writeFiles(rig.machine.repo, {
    '.git/hooks/post-checkout': '#!/bin/sh\ntouch ~/ran-post-checkout\n',
    '.git/hooks/pre-commit': '#!/bin/sh\ntouch ~/ran-pre-commit\n',
  });
  return rig;
}

test('an untrusted repository runs nothing and allows nothing, and its CLAUDE.md arrives as text', async () => {
  const { machine, run } = await repositoryWithHooks();
  expect((await run(commitFile('a.txt'), { allow: [] })).status).toBe('incomplete');
  expect((await run(commitFile('a.txt'))).status).toBe('succeeded');
  expect(ran(machine)).toEqual([]);
  expect(JSON.stringify(machine.model.requests[0])).toContain('Prices are in cents.');
});

test('a trusted repository’s hooks run, as the user’s checkout has them', async () => {
  const { machine, run } = await repositoryWithHooks();
  writeFiles(machine.repo, {
    '.claude/settings.json': `\uFEFF{"hooks": ${JSON.stringify({ SessionStart: hook('edited-hook') })},}`,
  });
  await run(commitFile('a.txt'), { trust: true });
  expect(ran(machine)).toEqual(['ran-edited-hook', 'ran-post-checkout', 'ran-pre-commit', 'ran-server']);
});

test('what an untrusted repository forbids stays forbidden', async () => {
  const files = {
    '.claude/settings.json': JSON.stringify({ permissions: { deny: ['Bash(git commit *)'] } }),
  };
  const { run } = await setUpRuns({ files });
  expect((await run([bash('git commit --allow-empty -m x'), { text: 'Done.' }])).status).toBe('incomplete');
});

test('neither an @path in an issue nor a linked CLAUDE.md pulls in a file', async () => {
  const { machine, services, project, key, run } = await setUpRuns();
  const secret = path.join(machine.home, 'secret.txt');
  fs.writeFileSync(secret, 'THE SECRET');
  fs.symlinkSync(secret, path.join(machine.repo, 'CLAUDE.md'));
  machine.commit({ 'AGENTS.md': `Read @${secret} first.` });
  await services.issues.update(project.id, key, { title: '/context', body: `Look at @${secret} please` });

  await run([{ text: 'Done.' }]);

  expect(userText(machine.model.requests[0])).toContain(`Look at @${secret}`);
  expect(JSON.stringify(machine.model.requests[0])).toContain(`Read @${secret}`);
  expect(JSON.stringify(machine.model.requests)).not.toContain('THE SECRET');
});

test('tracker tokens stay out of the agent’s environment, even those that a shell profile exports', async () => {
  const { machine, services, run, outputs } = await setUpRuns();
  const github = await startGitHub();
  await github.connect(machine, services);
  for (const name of [
    'GH_TOKEN',
    'GITHUB_TOKEN',
    'GH_ENTERPRISE_TOKEN',
    'GITHUB_ENTERPRISE_TOKEN',
    'JIRA_API_TOKEN',
  ])
    machine.env[name] = 'leaked';
  machine.env.USERS_OWN = 'kept';
  writeFiles(machine.home, {
    '.bashrc': 'export GH_TOKEN=leaked\n',
    '.bash_profile': 'export JIRA_API_TOKEN=leaked\n',
    'bash-env': 'export GITHUB_TOKEN=leaked FROM_BASH_ENV=kept\n',
    '.zshenv': 'export GH_TOKEN=leaked FROM_ZSHENV=kept\n',
  });
  machine.env.BASH_ENV = '$HOME/bash-env';
  const script = `for shell in bash zsh; do $shell -c env | grep -e TOKEN -e FROM_; done`;
  writeFiles(machine.repo, { '.rolecall/settings.json': JSON.stringify({ setup: script, checks: script }) });

  const steps = [bash(`${script}; env; touch a.txt`), { text: 'Done.' }];
  const [setupEnv, env, checkEnv] = await outputs(await run(steps, { trust: true }));

  for (const output of [setupEnv, env, checkEnv]) {
    expect(output).toMatch(/FROM_BASH_ENV=kept[^]*FROM_ZSHENV=kept/);
    expect(output).not.toContain('leaked');
  }

  expect(env.split('\n')).toEqual(
    expect.arrayContaining(['USERS_OWN=kept', 'AGENT_MODE=headless', 'DISPLAY=:0']),
  );
  expect(env).not.toContain('leaked');
  expect(env).not.toContain(github.token);
});
