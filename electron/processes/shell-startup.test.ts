import { execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { guardShellStartup } from './shell-startup.ts';

const exportVariables = (name) => `export GH_TOKEN=leaked LOADED="$LOADED ${name}"\n`;

test.each([
  ['bash -c', 'bash-env'],
  ['bash -lc', 'bash_profile bash-env'],
  ['zsh -c', 'zshenv'],
  ['zsh -lic', 'zshenv zprofile zshrc'],
])(
  '%s reads the user’s startup files, and neither it nor a nested shell has the token',
  async (shell, expected) => {
    const machine = await createMachine({ files: null });
    onTestFinished(() => machine.close());
    writeFiles(machine.home, {
      'my env': `${exportVariables('bash-env')}export BASH_ENV="$HOME/my env"\n`,
      '.bashrc': exportVariables('bashrc'),
      '.bash_profile': `PATH=${machine.bin}\n${exportVariables('bash_profile')}`,
      '.zshenv': `${exportVariables('zshenv')}ZDOTDIR=$HOME/zsh\nunsetopt global_rcs\n`,
      'zsh/.zprofile': exportVariables('zprofile'),
      'zsh/.zshrc': exportVariables('zshrc'),
    });
    const dataDirectory = `${machine.home}/data $(echo x) \`echo y\` '" \\ !`;
    const env = guardShellStartup({ ...machine.env, BASH_ENV: '~/my env' }, dataDirectory, ['GH_TOKEN']);
    const [program, flags] = shell.split(' ');
    const script = `echo $LOADED $GH_TOKEN; ${program} -c 'echo "[$GH_TOKEN]"'; printenv BASH_ENV ZDOTDIR`;
    const { stdout } = execaSync(program, [flags, script], { env, extendEnv: false, input: '' });
    expect(stdout.trim()).toBe(`${expected}\n[]\n${env.BASH_ENV}\n${env.ZDOTDIR}`);
    expect(guardShellStartup(env, dataDirectory, ['GH_TOKEN'])).toEqual(env);
  },
);
