import path from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { type Checkout, git } from './git.ts';

/** The top folder of the checkout that holds the given folder. */
export async function topFolder(inside: Checkout): Promise<string> {
  const { stdout, stderr, exitCode } = await git(inside, ['rev-parse', '--show-toplevel'], { expect: [128] });
  if (exitCode === 0) return path.resolve(stdout);
  if (stderr.includes('cannot change to'))
    throw new Problem(
      `The folder ${inside.path} does not exist.`,
      'If it moved, open it from its new place.',
    );
  if (stderr.includes('dubious ownership')) throw new Problem(stderr.replace('fatal: ', 'git '));
  throw new Problem(
    `${inside.path} is not a git repository.`,
    'Choose a folder that is one, or run “git init” there and make a first commit.',
  );
}
