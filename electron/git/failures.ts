const FIXES: [pattern: RegExp, fix: string][] = [
  [
    /git-lfs'?:? (command |was )?not found|'lfs' is not a git command/,
    'The repository uses Git LFS, but git-lfs is not on PATH. Install it (https://git-lfs.com), run “git lfs install”, then try again.',
  ],
  [
    /git-crypt"?:? (command )?not found|git-crypt"?: No such file/,
    'The repository uses git-crypt, which is not installed where its git configuration expects. Install it, then try again.',
  ],
  [
    /gpg failed to sign/,
    'Commits are signed, and Rolecall cannot prompt for a passphrase. Unlock the key in gpg-agent with “echo | gpg --clearsign” in a terminal, or configure a graphical pinentry. Then try again.',
  ],
  [
    /(incorrect passphrase|Enter passphrase|No private key found|Couldn't (find key in agent|get agent socket))[^]*failed to write commit object/,
    'Commits are signed, and Rolecall cannot prompt for a passphrase. Add the key that “git config user.signingKey” names to ssh-agent with “ssh-add KEY_FILE”, then try again.',
  ],
];

/** The fix for a failure of a program that git is configured to run, recognised from git's `output`. */
export const findFailureFix = (output: string): string | undefined =>
  FIXES.find(([pattern]) => pattern.test(output))?.[1];
