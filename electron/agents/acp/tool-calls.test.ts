import { expect, test } from 'vitest';
import { commandOf } from './tool-calls.ts';

test.each([
  [`/bin/bash -c 'touch a'`, 'touch a'],
  [`/usr/bin/zsh -lc "echo \\"it's "'$HOME"'`, `echo "it's $HOME"`],
  ['/bin/sh -c ls', 'ls'],
  [`/tmp/bin/bash -c 'touch a'`],
  [`/bin/bash -c 'touch a'; rm b`],
  [`/bin/bash -c "touch '$(rm b)'"`],
])('only a literal script for a system shell is unwrapped: %s', (command, expected = command) => {
  expect(commandOf({ toolCallId: '1', rawInput: { command } })).toBe(expected);
});
