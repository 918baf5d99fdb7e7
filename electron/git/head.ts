import { Problem } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { type Checkout, git } from './git.ts';
import { topFolder } from './top-folder.ts';

/** The commit that a checkout is on, and the name that it goes by. */
export async function head(checkout: Checkout): Promise<Run['base']> {
  const { stdout, exitCode } = await git(checkout, ['rev-parse', 'HEAD', '--abbrev-ref', 'HEAD'], {
    expect: [128],
  });
  if (exitCode !== 0) {
    await topFolder(checkout);
    throw new Problem(
      'This repository has no commits yet, so an agent has nothing to branch from.',
      'Make a first commit, then start again.',
    );
  }
  const [commit = '', name = ''] = stdout.split('\n');
  return { commit, name: name === 'HEAD' ? commit : name };
}
