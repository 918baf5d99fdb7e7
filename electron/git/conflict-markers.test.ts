import { expect, onTestFinished, test } from 'vitest';
import { createMachine, writeFiles } from '../../e2e/rig/machine.js';
import { findNewConflictMarkers } from './conflict-markers.ts';

const formatConflict = (label, size = 7) =>
  `${'<'.repeat(size)} ${label}\nours\n${'='.repeat(size)}\ntheirs\n${'>'.repeat(size)} ${label}\n`;

test('finds markers that the base lacks, and none that it has or that only resemble markers', async () => {
  const fixture = formatConflict('fixture');
  const machine = await createMachine({
    files: {
      '.gitattributes':
        '*.lock -diff\nintended.txt conflict-marker-size=32\nlong.txt conflict-marker-size=9\n',
      'edited.txt': fixture,
      'extended.txt': fixture,
      'old-name.txt': formatConflict('renamed'),
      'source.txt': `${formatConflict('moved')}1\n2\n3\n`,
      'uncommitted.txt': '',
    },
  });
  onTestFinished(machine.close);
  const checkout = { path: machine.repo, env: machine.env };
  const base = machine.git('rev-parse', 'HEAD');
  machine.git('mv', 'old-name.txt', 'new-name.txt');
  const conflicted = {
    'a “quoted” name.txt': formatConflict('HEAD'),
    'crlf.txt': formatConflict('HEAD').replaceAll('\n', '\r\n'),
    'extended.txt': fixture + fixture,
    'half.txt': 'ours\n>>>>>>> main\n',
    'long.txt': formatConflict('HEAD', 9),
    'packages.lock': formatConflict('HEAD'),
  };
  machine.commit({
    ...conflicted,
    'edited.txt': `First line\n${fixture}`,
    'source.txt': '1\n2\n3\n',
    'target.txt': formatConflict('moved'),
    'heading.md': 'Install\n=======\n>>>>>>>>>>>> banner\n  <<<<<<< indented\n',
    'intended.txt': formatConflict('HEAD'),
  });
  writeFiles(machine.repo, { 'uncommitted.txt': formatConflict('HEAD') });

  expect(await findNewConflictMarkers(checkout, base, 'HEAD')).toEqual(Object.keys(conflicted));
  expect(await findNewConflictMarkers(checkout, 'HEAD')).toEqual(['uncommitted.txt']);
  // A delivery runs in the user's checkout, whose attributes are not those of the commit.
  writeFiles(machine.repo, { '.gitattributes': '' });
  expect(await findNewConflictMarkers(checkout, base, 'HEAD')).toEqual(Object.keys(conflicted));
});
