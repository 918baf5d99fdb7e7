import fs from 'node:fs';
import path from 'node:path';
import { bash } from '../stand-ins/model.js';

export function isAlive(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A model step that leaves a daemon behind, and notes its id and the agent's in the machine's home. */
export const leaveDaemon = (then = 'true') =>
  bash(`echo $CLAUDE_PID >> ~/pids; (setsid nohup sleep 600 >/dev/null 2>&1 & echo $! >> ~/pids); ${then}`);

/** The process ids that steps have noted so far. */
export function notedPids(machine) {
  const file = path.join(machine.home, 'pids');
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number) : [];
}
