import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

const shared = {
  minify: true,
  // Only the log reads them, and only after a failure.
  sourcemap: 'hidden' as const,
  // The bundled libraries' licences ask that their notices go with them.
  license: { fileName: 'licenses.md' },
  // An app that is running may still load chunks of the build that it started from.
  emptyOutDir: false,
};

// With this as its first line, V8 compiles all of the entry, and the code cache spares the first render any compiling.
const compileEntryAtOnce: Plugin = {
  name: 'compile-entry-at-once',
  generateBundle: {
    // After Vite has put lines of its own at the top.
    order: 'post',
    handler(_options, bundle) {
      for (const chunk of Object.values(bundle))
        if (chunk.type === 'chunk' && chunk.isEntry) {
          chunk.code = `//# allFunctionsCalledOnLoad\n${chunk.code}`;
          const map = bundle[`${chunk.fileName}.map`] as { source: string };
          map.source = map.source.replace('"mappings":"', '$&;');
        }
    },
  },
};

// Libraries are bundled: a few files load much faster than a tree of node_modules.
export default defineConfig({
  main: {
    build: {
      ...shared,
      // The Node version of the oldest supported Electron.
      target: 'node24',
      rolldownOptions: {
        input: { app: 'electron/app/main.ts', cli: 'electron/cli/main.ts', mcp: 'electron/mcp/main.ts' },
        preserveEntrySignatures: 'exports-only',
        onLog(level, log, handle) {
          // Each worker's build writes a list too. The main one holds the same libraries and replaces them.
          if (log.code !== 'FILE_NAME_CONFLICT' || !log.message.includes('licenses.md')) handle(level, log);
        },
        output: {
          sourcemapExcludeSources: true,
          // Left alone, the services fall into forty files, one for each set of later chunks that shares them.
          codeSplitting: {
            groups: [
              {
                name: 'early',
                test: /shared[\\/]problem\.ts$|storage[\\/]folders\.ts$|package\.json$/,
                priority: 1,
              },
              { name: 'services', test: /electron[\\/]services\.ts$/ },
            ],
          },
        },
      },
    },
  },
  preload: {
    build: { rolldownOptions: { input: 'electron/app/preload.ts', output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react(), compileEntryAtOnce],
    build: {
      ...shared,
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: 'renderer/index.html',
        output: { sourcemapExcludeSources: true },
        onLog(level, log, handle) {
          // Its "use no memo" speaks to the React Compiler, and means nothing in a bundle.
          if (log.code === 'MODULE_LEVEL_DIRECTIVE' && log.message.includes('react-compiler-runtime')) return;
          handle(level, log);
        },
      },
    },
  },
});
