import { createMachine } from '../rig/machine.js';
import { startGitHub } from '../stand-ins/github.js';
import { ISSUES } from './issues.js';
import { FILES } from './repository.js';
import { nextStep } from './script.js';

const BANNER = 'Demo: a sample repository, a stand-in GitHub and a scripted model. Nothing is kept.';
const READING_PACE_MS = 70;

/** A temporary machine with the sample repository, its issues and the scripted model. Close it afterwards. */
export async function createDemo({ wordMs = READING_PACE_MS } = {}) {
  const machine = await createMachine({ files: FILES });
  try {
    machine.env.ROLECALL_BANNER = BANNER;
    machine.model.respond = (request) => ({ ...nextStep(request), wordMs });
    const github = await startGitHub({ issues: ISSUES.map(({ fix, ...issue }) => issue) });
    await github.connect(machine);
    return machine;
  } catch (error) {
    await machine.close();
    throw error;
  }
}
