import { globSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { COMPILE_CACHE } from './e2e/rig/machine.js';

// electron-vite turns `./worker.ts?modulePath` into the built file's path. Here Node runs the source.
const modulePath = {
  name: 'module-path',
  enforce: 'pre',
  load: (id) => (id.endsWith('?modulePath') ? `export default ${JSON.stringify(id.split('?')[0])}` : null),
};

const FILES = '{electron,renderer,shared}/**/*.test.ts';

// Starting a process for each file costs more than most files do, so only those that replace modules, globals or the clock get one.
const replacing = globSync(FILES)
  .filter((file) =>
    /\bvi\.(mock|doMock|stub|spyOn|useFakeTimers|resetModules)/.test(readFileSync(file, 'utf8')),
  )
  .map((file) => file.replaceAll('\\', '/'));

export default defineConfig({
  plugins: [modulePath],
  test: {
    projects: [
      { extends: true, test: { name: 'together', include: [FILES], exclude: replacing, isolate: false } },
      { extends: true, test: { name: 'alone', include: replacing } },
    ],
    // For worker threads, which run the TypeScript source.
    env: COMPILE_CACHE,
    // Generous, so that only a hang trips them: tests wait for conditions, never for time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 50 } },
    maxWorkers: 3,
  },
});
