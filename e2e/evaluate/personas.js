// `npm run tool -- node e2e/evaluate/personas.js FOLDER`: imports a folder of samples into an empty library and
// checks the result against its expected.json, of {file, name, bodyStartsWith}, and not-personas.json, of files.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readMarkdownPersona } from '../../electron/personas/formats/markdown.ts';
import { Transfers } from '../../electron/personas/importing/transfers.ts';
import { Personas } from '../../electron/personas/personas.ts';
import { Projects } from '../../electron/projects/projects.ts';
import { Changes } from '../../electron/storage/changes.ts';
import { Database } from '../../electron/storage/database.ts';
import { findFolders } from '../../electron/storage/folders.ts';
import { PERSONA_FIELDS } from '../../shared/persona.ts';

const folder = path.resolve(process.argv[2]);
const read = (file) => fs.readFileSync(path.resolve(folder, file), 'utf8');
const env = { HOME: fs.mkdtempSync(path.join(tmpdir(), 'rolecall-personas-')) };
const folders = findFolders(env);
const database = new Database(folders.data);
const context = {
  folders,
  database,
  changes: new Changes(folders.data, database),
  environment: async () => env,
};
const personas = new Personas(context, new Projects(context));
const transfers = new Transfers(context, personas);

const { id, candidates, skipped } = await transfers.review([folder]);
await transfers.accept(id, [...candidates.keys()]);
const find = (list, file) => list.find((item) => item.file === path.join(folder, file));

async function isWhole({ file, name, bodyStartsWith }) {
  const { slug } = find(candidates, file) ?? {};
  if (!slug) return false;
  const { role, systemPrompt } = await personas.get(slug);
  const source = read(file).replaceAll('\r\n', '\n').trim();
  return role === name && systemPrompt.startsWith(bodyStartsWith) && source.endsWith(systemPrompt);
}

async function survivesRoundTrip({ file, slug, format }) {
  const before = readMarkdownPersona(read(file), file).draft;
  const after = readMarkdownPersona((await transfers.export(slug, format)).text, file).draft;
  return [...PERSONA_FIELDS, 'extra'].every(
    (key) => !(key in before) || isDeepStrictEqual(before[key], after[key]),
  );
}

async function check(label, items, passes) {
  const failed = [];
  for (const item of items) if (!(await passes(item))) failed.push(item.file ?? item);
  console.log(
    [`${label}: ${items.length - failed.length} of ${items.length}`, ...failed].join('\n  FAILED '),
  );
  if (failed.length > 0) process.exitCode = 1;
}

function tally(label, items, by) {
  const groups = Object.entries(Object.groupBy(items, by)).map(
    ([name, group]) => `  ${group.length} ${name}`,
  );
  console.log([`${label}: ${items.length}`, ...groups].join('\n'));
}

const expected = JSON.parse(read('expected.json'));
await check('Name and whole prompt', expected, isWhole);
await check('Imports that were expected', candidates, ({ file }) =>
  expected.some((one) => path.join(folder, one.file) === file),
);
await check('Documents skipped', JSON.parse(read('not-personas.json')), (file) => find(skipped, file));
await check('Exported to their own format with nothing lost', candidates, survivesRoundTrip);
tally('Imported', candidates, ({ format }) => format);
tally(
  'Narrowed',
  candidates.filter(({ access }) => access !== 'full'),
  ({ access }) => access,
);
tally(
  'Flagged',
  candidates.filter(({ flagged }) => flagged),
  ({ slug }) => slug,
);
tally('Skipped', skipped, ({ reason }) => reason);
await context.changes.close();
database.close();
fs.rmSync(env.HOME, { recursive: true });
