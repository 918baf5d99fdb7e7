import { existsSync, type FSWatcher, lstatSync, readlinkSync, realpathSync, watch } from 'node:fs';
import path from 'node:path';

/** The file or, while it is missing, the first of its folders that is missing too. */
function nearestEntry(file: string): string {
  return existsSync(path.dirname(file)) ? file : nearestEntry(path.dirname(file));
}

/** The file, and each one that its chain of symlinks leads through, whether or not the last exists. */
function linkChain(file: string): Set<string> {
  const chain = new Set([file]);
  for (const link of chain) {
    const isLink = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink) chain.add(path.resolve(realpathSync(path.dirname(link)), readlinkSync(link)));
  }
  return chain;
}

/**
 * Calls `onChange` when a file is made, changed, replaced or removed, and returns the function that
 * stops that. It follows a symlink and waits for missing folders, without polling.
 */
export function watchFile(file: string, onChange: () => void): () => void {
  let watchers: FSWatcher[] = [];
  const stop = (): void => watchers.forEach((watcher) => watcher.close());
  const changed = (): void => {
    arm();
    onChange();
  };
  // Editors save by replacing the file, so it is its folder that is watched.
  const watchEntry = (entry: string): FSWatcher =>
    watch(path.dirname(entry), { persistent: false }, (_event, name) => {
      if (name === path.basename(entry) || !existsSync(path.dirname(entry))) changed();
    }).on('error', changed);
  const entries = (): string[] => [...linkChain(file)].map(nearestEntry);
  const arm = (): void => {
    const watched = entries();
    stop();
    watchers = watched.map(watchEntry);
    if (watched.join() !== entries().join()) arm();
  };
  arm();
  return stop;
}
