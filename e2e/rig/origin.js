import path from 'node:path';
import { writeFiles } from './machine.js';

/** Gives the machine's repository a real bare remote, and a colleague who pushes to it. */
export function addOrigin(machine, remote = 'origin') {
  const [bare, clone] = [`${remote}.git`, `${remote}-colleague`].map((name) =>
    path.join(machine.folder, name),
  );
  machine.git('init', '-q', '--bare', bare);
  machine.git('remote', 'add', remote, bare);
  machine.git('push', '-q', remote, 'main');
  machine.git('clone', '-q', bare, clone);
  const git = (...args) => machine.gitIn(clone, ...args);
  /** Calls `change` on a checkout of `branch`, force-pushes the result and returns its commit. */
  const rewrite = (branch, change) => {
    git('fetch', '-q');
    git('checkout', '-q', '--detach', `origin/${branch}`);
    change(git);
    git('push', '-qf', 'origin', `HEAD:${branch}`);
    return git('rev-parse', 'HEAD');
  };
  return {
    path: bare,
    git: (...args) => machine.gitIn(bare, ...args),
    /** Pushes someone else's commit to a branch, and returns it. */
    advance: (branch, files) =>
      rewrite(branch, () => {
        writeFiles(clone, files);
        git('add', '-A');
        git('commit', '-qm', 'Change files elsewhere');
      }),
    rewrite,
  };
}
