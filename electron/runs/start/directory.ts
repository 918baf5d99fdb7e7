import path from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { baseLabel, type Run } from '../../../shared/run.ts';
import { type Checkout, git } from '../../git/git.ts';

const MAX_PACKAGE_COUNT = 1_000;
const PACKAGE_FILES = [
  'package.json',
  'Cargo.toml',
  'go.mod',
  'pyproject.toml',
  'pom.xml',
  'build.gradle*',
  'Gemfile',
  'composer.json',
  'mix.exs',
  '*.csproj',
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
];
const IGNORED_DIRECTORY = /(^|\/)(\.|(node_modules|vendor|third_party|fixtures|testdata)(\/|$))/;

/** The subdirectories that hold a package manifest or an agent instruction file, sorted. */
export async function listPackageDirectories(checkout: Checkout): Promise<string[]> {
  const pathspecs = PACKAGE_FILES.map((name) => `:(glob)*/**/${name}`);
  const { stdout } = await git(checkout, ['ls-files', '-z', '--', ...pathspecs]);
  const directories = new Set(stdout.split('\0').map((file) => path.posix.dirname(file)));
  return [...directories]
    .filter((directory) => !IGNORED_DIRECTORY.test(directory))
    .sort()
    .slice(0, MAX_PACKAGE_COUNT);
}

/** Throws unless the commit of `base` has `directory`, a POSIX path relative to the repository root. */
export async function assertDirectoryInBase(
  checkout: Checkout,
  base: Run['base'],
  directory: string,
): Promise<void> {
  const { stdout } = await git(checkout, ['cat-file', '-t', `${base.commit}:${directory}`], {
    expect: [128],
  });
  if (stdout === 'tree') return;
  throw new Problem(
    `Directory ${directory} does not exist on ${baseLabel(base)}.`,
    'Choose a committed directory of this repository, such as packages/web.',
    'directory',
  );
}
