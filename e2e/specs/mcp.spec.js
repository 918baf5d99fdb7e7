import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { openApp } from '../rig/app.js';
import { ROOT, writeFiles } from '../rig/machine.js';
import { expect, test } from '../rig/playwright.js';
import { userText } from '../stand-ins/model.js';

const WHO_AM_I = { tool: 'mcp__rolecall__whoami', input: {} };

test('an agent asks over MCP who it is, from the command, the window and a client of its own', async ({
  machine,
}) => {
  const { model, env } = machine;
  writeFiles(machine.config, {
    'personas/navigator.md':
      '---\nname: Navigator\ndescription: Finds ways\nexpects: [charts]\ntraits: {ship: {kind: sloop}}\n---\nYou chart courses.\n',
  });
  expect((await machine.json('persona', 'facts', 'navigator')).facts).toEqual([
    { key: 'ship.kind', value: 'sloop' },
  ]);
  const { key } = await machine.json('issue', 'add', '--title', 'Find the way');
  const lastHeard = () => userText(model.requests.at(-1));

  model.steps.push(WHO_AM_I, { text: 'I know who I am.' });
  const ran = await machine.cli(['run', key, '--persona', 'navigator'], { all: true });
  expect(ran.all).toContain('expects the MCP server “charts”');
  expect(lastHeard()).toContain('"slug":"navigator"');

  await machine.json('issue', 'add', '--title', 'Draw the map');
  const { page } = await openApp(machine);
  await page.getByRole('option', { name: /Draw the map/ }).click();
  await page.getByRole('combobox', { name: 'Persona', exact: true }).selectOption('navigator');
  const form = page.getByRole('form', { name: 'Start an agent' });
  await expect(form).toContainText('expects the MCP server “charts”');
  model.requests.length = 0;
  model.steps.push(WHO_AM_I, { hang: true }, WHO_AM_I, { hang: true });
  await form.getByRole('button', { name: 'Start Agent' }).click();
  await expect.poll(() => model.requests.length).toBe(2);
  expect(lastHeard()).toContain('"slug":"navigator"');
  await page.getByTitle('The conversation goes on under').selectOption('game-dev');
  await expect.poll(lastHeard).toContain('"slug":"game-dev"');

  const [{ runId }] = await machine.json('runs', 'list');
  for (const [slug, command, ...args] of [
    ['navigator', process.execPath, path.join(ROOT, 'scripts/rolecall.js'), 'mcp', '--persona', 'navigator'],
    // What agents other than Claude Code are given.
    ['game-dev', process.env.ROLECALL_TEST_ELECTRON, path.join(ROOT, 'out/main/mcp.js'), runId],
  ]) {
    const client = new Client({ name: 'test', version: '1' });
    const errors = [];
    client.onerror = (error) => errors.push(error);
    machine.onClose(() => client.close());
    await client.connect(
      new StdioClientTransport({
        command,
        args,
        cwd: machine.repo,
        env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
      }),
    );
    const { content } = await client.callTool({ name: 'whoami', arguments: {} });
    expect(JSON.parse(content[0].text).slug).toBe(slug);
    expect(errors).toEqual([]);
  }
  expect(await machine.cli(['mcp'])).toMatchObject({ exitCode: 0, stdout: '' });
});
