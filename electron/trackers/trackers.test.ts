import path from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { setUp } from '../../e2e/rig/vitest.js';
import { startJira } from '../../e2e/stand-ins/jira.js';
import { listen } from '../../e2e/stand-ins/listen.js';
import { keyringProblem } from './keyring.ts';

// Tests must not touch the keyring of whoever runs them.
const keyring = vi.hoisted(() => ({ entries: new Map(), present: true }));
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: function (_service, name) {
    if (!keyring.present) throw new Error('no session bus');
    return {
      getPassword: async () => keyring.entries.get(name),
      setPassword: async (token) => void keyring.entries.set(name, token),
      deleteCredential: async () => keyring.entries.delete(name),
    };
  },
}));
beforeEach(() => void Object.assign(keyring, { entries: new Map(), present: true }));

async function jiraOn(machine) {
  const jira = await startJira({ flavour: 'datacenter', issues: [{ title: 'Fix the cart' }] });
  machine.onClose(jira.close);
  return Object.assign(jira, { draft: { kind: 'jira', project: 'SHOP', url: jira.url, auth: 'pat' } });
}

/** A GitHub on which a token is its owner's login, and `contributor/shop` is a fork. */
async function gitHubOn(machine) {
  const server = await listen(({ url, headers }, response) => {
    const name = /^\/repos\/(\w+\/\w+)$/.exec(url)?.[1];
    const parent =
      name === 'contributor/shop' ? { full_name: 'maintainer/shop', has_issues: true } : undefined;
    const repository = name && { id: 1, full_name: name, has_issues: true, fork: Boolean(parent), parent };
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify(
        url === '/user' ? { id: 1, login: headers.authorization?.slice(7) } : (repository ?? []),
      ),
    );
  });
  machine.onClose(server.close);
  return server;
}

test('adds, switches, edits and removes connections, and goes on hiding their variables', async () => {
  const { machine, services, project } = await setUp();
  const { trackers, issues } = services;
  const jira = await jiraOn(machine);
  Object.assign(machine.env, { FIRST: jira.token, SECOND: jira.token, DEAD: 'expired' });
  const listed = async () =>
    (await trackers.list(project.id)).map(({ name, active }) => (active ? `*${name}` : name));

  await expect(trackers.add(project.id, { ...jira.draft, tokenEnv: 'DEAD' })).rejects.toThrow('DEAD');
  expect(await listed()).toEqual(['*local']);
  await trackers.add(project.id, { ...jira.draft, tokenEnv: 'FIRST' });
  await issues.sync(project.id);
  const { id } = await trackers.find(project.id, 'shop');
  const local = await trackers.find(project.id, 'local');
  await trackers.use(project.id, local.id);
  await trackers.edit(project.id, id, { ...jira.draft, tokenEnv: 'SECOND' });
  expect(await listed()).toEqual(['SHOP', '*local']);
  await trackers.use(project.id, id);
  expect((await issues.list(project.id, { state: 'all', search: 'cart' })).issues).toHaveLength(1);

  await expect(trackers.remove(project.id, local.id)).rejects.toThrow('built in');
  await trackers.remove(project.id, id);
  expect(await listed()).toEqual(['*local']);
  expect(services.database.all('SELECT slot FROM issues')).toEqual([]);
  expect(await issues.secretVariables()).toEqual(['FIRST', 'SECOND']);
  await trackers.add(project.id, { ...jira.draft, tokenEnv: 'FIRST' });
  expect(await issues.status(project.id)).toMatchObject({ name: 'SHOP', syncedAt: null });
});

test('a stored token stays with its server, and goes with its connection', async () => {
  const { machine, services, project } = await setUp();
  const { trackers } = services;
  const [jira, other] = [await jiraOn(machine), await jiraOn(machine)];
  const wrongToken = { field: 'token' };
  await expect(trackers.add(project.id, { ...jira.draft, token: 'wrong' })).rejects.toMatchObject(wrongToken);
  expect(keyring.entries.size).toBe(0);
  await trackers.add(project.id, { ...jira.draft, token: `${jira.token}\n` });
  const saved = () => trackers.find(project.id, 'SHOP');
  const edit = async (draft) => trackers.edit(project.id, (await saved()).id, draft);

  await edit({ ...jira.draft, jql: 'labels = bug', token: '' });
  await expect(edit({ ...other.draft, token: '' })).rejects.toMatchObject(wrongToken);
  expect(other.requests).toEqual([]);
  expect((await saved()).connection).toMatchObject({ url: jira.url, jql: 'labels = bug' });
  await edit({ ...other.draft, token: other.token });
  expect([...keyring.entries]).toEqual([[expect.stringContaining(new URL(other.url).origin), other.token]]);
  expect(JSON.stringify(services.database.all('SELECT * FROM trackers'))).not.toContain(jira.token);
  await trackers.remove(project.id, (await saved()).id);
  expect(keyring.entries.size).toBe(0);

  keyring.present = false;
  expect(await keyringProblem()).toMatchObject({ fix: expect.stringContaining('a variable or a command') });
  await expect(trackers.add(project.id, { ...jira.draft, token: jira.token })).rejects.toThrow('no keyring');
  expect(await trackers.list(project.id)).toHaveLength(1);
});

test('two projects use two accounts on one repository', async () => {
  const { machine, services, project } = await setUp();
  const { trackers, projects, issues } = services;
  const { url: apiUrl } = await gitHubOn(machine);
  machine.gitIn(machine.folder, 'init', '-q', 'second');
  const second = await projects.at(path.join(machine.folder, 'second'));
  await trackers.add(project.id, { kind: 'github', repository: 'acme/shop', apiUrl, token: 'maintainer' });
  await trackers.add(second.id, { kind: 'github', repository: 'acme/shop', apiUrl, token: 'reporter' });
  expect(await issues.check(project.id)).toContain('maintainer');
  expect(await issues.check(second.id)).toContain('reporter');
  await expect(trackers.remove(second.id, (await trackers.find(project.id, 'acme/shop')).id)).rejects.toThrow(
    'no tracker',
  );
});

test.each([
  [true, 'maintainer/shop'],
  [false, 'contributor/shop'],
])('a fork asks once; the answer %s leads to %s', async (useParent, name) => {
  const { machine, services, project } = await setUp();
  const { trackers } = services;
  const { url } = await gitHubOn(machine);
  // An origin always means HTTPS, which the stand-in does not speak.
  const direct = fetch;
  const requests = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation((address, init) =>
      direct(url + String(address).replace('https://git.example/api/v3', ''), init),
    );
  machine.onClose(() => requests.mockRestore());
  machine.env.GH_HOST = 'git.example';
  machine.git('remote', 'add', 'origin', 'git@git.example:contributor/shop.git');

  expect(await trackers.fork(project.id)).toMatchObject({ parent: 'maintainer/shop' });
  requests.mockClear();
  expect(await trackers.fork(project.id)).toMatchObject({ parent: 'maintainer/shop' });
  expect(requests).not.toHaveBeenCalled();
  await trackers.answerFork(project.id, useParent);
  expect(await trackers.fork(project.id)).toBeNull();
  expect(await services.issues.status(project.id)).toMatchObject({ name });
});
