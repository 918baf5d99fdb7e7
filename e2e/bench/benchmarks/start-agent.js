import { FILES } from '../../demo/repository.js';
import { compareStarts, manyFiles } from '../starting.js';

/** Starting an agent on a small and a larger repository, with and without a private display. */
export default async function startAgent(bench) {
  for (const [size, files] of Object.entries({ small: FILES, '5,000 files': manyFiles(5000) }))
    for (const gui of [false, true]) await compareStarts(bench, size, files, gui);
}
