import { createEmulator } from 'emulate';

const OWNER = 'maintainer';
const STRANGER = 'stranger';
export const TOKEN = 'stand-in-token';
export const TOKEN_ENV = 'STAND_IN_GITHUB_TOKEN';

/** The public `emulate` GitHub server, holding one repository with `{title, body, labels, state}` issues, numbered from 1. */
export async function startGitHub({ issues = [], name = 'shop' } = {}) {
  const emulator = await createEmulator({
    service: 'github',
    port: 0,
    hostname: '127.0.0.1',
    seed: {
      tokens: {
        [TOKEN]: { login: OWNER, scopes: ['repo'] },
        [STRANGER]: { login: STRANGER, scopes: ['repo'] },
      },
      github: {
        users: [{ login: OWNER }, { login: STRANGER }],
        repos: [{ owner: OWNER, name, auto_init: true }],
      },
    },
  });
  const repository = `${OWNER}/${name}`;
  let closed;

  const github = {
    url: emulator.url,
    repository,
    token: TOKEN,
    /** What `trackers.add` takes. The variable must hold `token`. */
    connection: { kind: 'github', repository, apiUrl: emulator.url, tokenEnv: TOKEN_ENV },
    /** Calls the API as the owner. `path` follows `/repos/OWNER/NAME`. */
    async api(method, path, body, token = TOKEN) {
      const response = await fetch(`${emulator.url}/repos/${repository}${path}`, {
        method,
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },
    /** Comments on an issue or a pull request as a user without write access. */
    commentAsStranger: (number, body) => github.api('POST', `/issues/${number}/comments`, { body }, STRANGER),
    connect: (machine, services) => connectGitHub(github, machine, services),
    close: () => (closed ??= emulator.close()),
  };
  for (const { state, ...draft } of issues) {
    const { number } = await github.api('POST', '/issues', draft);
    if (state === 'closed') await github.api('PATCH', `/issues/${number}`, { state });
  }
  return github;
}

/** Makes a stand-in the machine's tracker, with the built command or through `services`. It closes with the machine. */
export async function connectGitHub(github, machine, services) {
  machine.env[TOKEN_ENV] = TOKEN;
  machine.onClose(github.close);
  if (services) await services.trackers.add((await services.projects.at(machine.repo)).id, github.connection);
  else
    await machine.json(
      'tracker',
      'add',
      'github',
      github.repository,
      '--api-url',
      github.connection.apiUrl,
      '--token-env',
      TOKEN_ENV,
    );
}
