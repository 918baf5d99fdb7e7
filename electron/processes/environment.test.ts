import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { getLoginShellError, loginEnvironment } from './environment.ts';

async function createDesktopMachine(profile) {
  const machine = await createMachine({ files: null });
  onTestFinished(() => machine.close());
  writeFiles(machine.home, { '.bash_profile': profile });
  return { machine, desktopEnv: { ...machine.env, TERM: undefined, SSH_AUTH_SOCK: '/desktop.sock' } };
}

test('with no TERM, as from the Dock, the environment comes from the login shell', async () => {
  const { machine, desktopEnv } = await createDesktopMachine(`echo Welcome
read -p 'Update now?' answer
# Keeps standard output open until the home directory is removed.
(while [ -d "$HOME" ]; do sleep 0.2; done &)
export PATH="$HOME/tools:$PATH" TEAM=$'shop\\nfloor=1' SSH_AUTH_SOCK=/profile.sock
`);
  const env = await loginEnvironment(desktopEnv, 60_000)();
  expect(env.PATH.split(':')).toEqual(
    expect.arrayContaining([path.join(machine.home, 'tools'), machine.bin]),
  );
  expect(env).toMatchObject({ TEAM: 'shop\nfloor=1', SSH_AUTH_SOCK: '/profile.sock' });
  expect((await loginEnvironment({ ...desktopEnv, TERM: 'xterm' })()).PATH).toBe(machine.bin);
});

test('a login shell that hangs or does not exist leaves the environment of the app', async () => {
  const { machine, desktopEnv } = await createDesktopMachine('sleep 600\n');
  const env = await loginEnvironment(desktopEnv, 50)();
  expect(env.PATH).toBe(machine.bin);
  expect(getLoginShellError(env).message).toContain('did not finish within 0.05 seconds');
  const withoutShell = await loginEnvironment({ ...desktopEnv, SHELL: '/no/such/shell' })();
  expect(getLoginShellError(withoutShell).message).toContain('/no/such/shell exited without');
});

test('a failure of the login shell is not cached', async () => {
  const { machine, desktopEnv } = await createDesktopMachine('exit 1\n');
  const getEnvironment = loginEnvironment(desktopEnv, 60_000);
  expect(getLoginShellError(await getEnvironment())).toBeDefined();
  writeFiles(machine.home, { '.bash_profile': 'export TEAM=shop\n' });
  await expect.poll(async () => (await getEnvironment()).TEAM).toBe('shop');
  expect(getLoginShellError(await getEnvironment())).toBeUndefined();
});
