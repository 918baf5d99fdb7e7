// What every start of the command must know. It imports nothing, since its time is added to each one.
const fs = process.getBuiltinModule('node:fs');
const path = process.getBuiltinModule('node:path');

export const root = path.dirname(import.meta.dirname);

/** Whether npm installed this copy. Then it has no sources, and its folder may be read-only. */
export const installed = !fs.existsSync(path.join(root, 'electron.vite.config.ts'));

/** @typedef {'command' | 'window'} Part */
/** The file that lists the sources of a part, each with the time it had when it was built. @param {Part} part */
export const sourceList = (part) => path.join(root, 'out', `.${part}-sources`);

/** When a source last changed, or undefined if it is gone. @param {string} source */
export const changedAt = (source) => fs.statSync(`${root}/${source}`, { throwIfNoEntry: false })?.mtimeMs;

/** Whether out/ holds the part as its sources are now. @param {Part} part */
export function isBuilt(part) {
  if (installed) return fs.existsSync(path.join(root, 'out'));
  if (!fs.existsSync(sourceList(part))) return false;
  /** @type {[string, number][]} */
  const sources = JSON.parse(fs.readFileSync(sourceList(part), 'utf8'));
  return sources.every(([source, time]) => changedAt(source) === time);
}
