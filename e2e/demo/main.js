// `npm run demo`: the real app on the user's display, on a machine that is removed when the window closes.
import { homedir } from 'node:os';
import path from 'node:path';
import { foreground } from '../../scripts/launch.js';
import { electronLaunch } from '../rig/app.js';
import { createDemo } from './demo.js';

// A signal must not end this process before it has cleaned up.
let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => (interrupted = true));

// X clients look for the cookie in HOME, and the demo has a HOME of its own.
process.env.XAUTHORITY ??= path.join(homedir(), '.Xauthority');

const machine = await createDemo();
try {
  if (!interrupted) {
    console.error(`The sample repository is ${machine.repo}\nClose the window or press Ctrl-C to remove it.`);
    const { executablePath, args, env } = electronLaunch(machine, [machine.repo]);
    process.exitCode = await foreground(executablePath, args, { env });
  }
} finally {
  // If the app died in mid-run, the next command to look at runs ends what is left of their processes.
  await machine.cli(['runs', 'list']);
  await machine.close();
}
