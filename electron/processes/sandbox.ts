import path from 'node:path';

// From the kernel's headers, by processor.
const KERNEL: Partial<Record<NodeJS.Architecture, { audit: number; socket: number }>> = {
  x64: { audit: 0xc000003e, socket: 41 },
  arm64: { audit: 0xc00000b7, socket: 198 },
};
const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [ARCHITECTURE, CALL, FIRST_ARGUMENT] = [4, 0, 16];
const [ALLOW, REFUSE] = [0x7fff0000, 0x00050001];
const [X32_CALLS, IO_URING_SETUP, AF_UNIX] = [0x40000000, 425, 1];

/**
 * A seccomp program that refuses new Unix sockets, and the other ways to make one. A read-only
 * mount does not stop a process from talking to Docker, tmux or the user's display through them.
 */
function noUnixSockets({ audit, socket }: { audit: number; socket: number }): Uint8Array {
  // Each is: operation, value, and how many to skip if true and if false.
  const program = [
    [LOAD, ARCHITECTURE],
    [IF_EQUAL, audit, 0, 6],
    [LOAD, CALL],
    [IF_AT_LEAST, X32_CALLS, 4, 0],
    [IF_EQUAL, IO_URING_SETUP, 3, 0],
    [IF_EQUAL, socket, 0, 3],
    [LOAD, FIRST_ARGUMENT],
    [IF_EQUAL, AF_UNIX, 0, 1],
    [RETURN, REFUSE],
    [RETURN, ALLOW],
  ];
  const words = program.flatMap(([operation = 0, value = 0, yes = 0, no = 0]) => [
    operation | (yes << 16) | (no << 24),
    value,
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}

export interface Sandbox {
  /** Goes ahead of the command. */
  prefix: string[];
  /** Goes to its standard input. */
  input: Uint8Array;
}

/** A sandbox with no network that can write only to a worktree and a temporary folder, or null where this machine has none. */
export async function findSandbox(
  worktree: string,
  temporary: string,
  env: NodeJS.ProcessEnv,
): Promise<Sandbox | null> {
  const kernel = process.platform === 'linux' && KERNEL[process.arch];
  const bubblewrap =
    kernel && (await (await import('which')).default('bwrap', { path: env.PATH, nothrow: true }));
  if (!kernel || !bubblewrap) return null;
  const gitLink = path.join(worktree, '.git');
  const mounts = [
    '--ro-bind',
    '/',
    '/',
    '--dev',
    '/dev',
    '--proc',
    '/proc',
    '--bind',
    worktree,
    worktree,
    '--bind',
    temporary,
    temporary,
    '--ro-bind',
    gitLink,
    gitLink,
  ];
  const limits = [
    '--unshare-all',
    '--cap-drop',
    'ALL',
    '--new-session',
    '--die-with-parent',
    '--seccomp',
    '0',
  ];
  return {
    prefix: [bubblewrap, ...mounts, ...limits, '--setenv', 'TMPDIR', temporary, '--'],
    input: noUnixSockets(kernel),
  };
}
