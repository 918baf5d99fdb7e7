import { compareStarts, manyFiles } from '../starting.js';

/** Starting an agent on a very large repository. */
export default function startAgentSlow(bench) {
  return compareStarts(bench, '50,000 files', manyFiles(50_000), false);
}
