import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_INS } from '../personas/built-ins.ts';
import { createRouter } from './route.ts';

const custom = {
  slug: 'native',
  keywords: ['C++', 'C#', '.NET', 'миграция', '性能', 'café', 'memory leak', '-'],
};
const router = createRouter([...BUILT_INS.values(), custom], { routing: 'first-match' });
const route = (issue, choice?) => router({ title: '', body: '', labels: [], ...issue }, choice);

const DOCUMENTED = Object.entries({
  'game-dev': 'godot,rpg,game,sprite,gdscript',
  'data-engineer-dev': 'database,sql,postgres,migration,kafka,schema',
  'frontend-web-dev': 'frontend,react,web,ui,component,css,view',
  'devops-engineer': 'kubernetes,helm,docker,pipeline,deploy',
  'software-architect': 'architecture,adr,shacl,kgraph,design',
  'non-headless-dev': 'non-headless,xvfb',
  'human-agent-copilot': 'co-pilot,pair programming',
  'backend-dev': 'api,rest,grpc,service',
}).flatMap(([slug, words]) => words.split(',').map((word) => ({ slug, word })));

test('each documented keyword picks its persona', () => {
  for (const { slug, word } of DOCUMENTED)
    expect(route({ title: `Fix (${word.toUpperCase()}).` })).toMatchObject({
      persona: slug,
      source: 'keyword',
      reason: `The keyword “${word}” is in the title.`,
    });
});

test('the documented order decides, wherever the words are', async () => {
  await fc.assert(
    fc.property(fc.shuffledSubarray(DOCUMENTED, { minLength: 1, maxLength: 5 }), (picked) => {
      const [title, body = '', ...labels] = picked.map(({ word }) => word);
      expect(route({ title, body, labels }).persona).toBe(
        DOCUMENTED.find((one) => picked.includes(one)).slug,
      );
    }),
    { seed: 1 },
  );
});

test.each([
  'Review the build',
  'webhook',
  'user_view',
  'éui',
  'headless pilot',
  'C - done. Net gain',
  'иммиграция',
])('%s holds no keyword', (title) => {
  expect(route({ title })).toMatchObject({ persona: 'backend-dev', source: 'default' });
});

test.each([
  'c++17',
  'In C#.',
  'on .NET',
  'Миграция',
  '提高性能问题',
  'cafe\u0301',
  '_Memory\r\n leak_',
  'memory-leak',
])('a custom keyword in %j comes before the built-ins', (body) => {
  expect(route({ title: 'godot', body })).toMatchObject({
    persona: 'native',
    reason: expect.stringContaining('the body'),
  });
});

test.each(['role:game-dev', ' Role : Game Dev ', 'ROLE:GAME_DEV', 'role:gamedev'])(
  '%j beats keywords',
  (label) => {
    expect(route({ title: 'C++', labels: [label] })).toMatchObject({ persona: 'game-dev', source: 'label' });
  },
);

test('a choice beats a label', () => {
  expect(route({ labels: ['role:game-dev'] }, 'native')).toMatchObject({
    persona: 'native',
    source: 'choice',
    reason: 'You chose this persona.',
  });
});

test('what names no persona, or a second one, is pointed out', () => {
  expect(route({ labels: ['role:wizard', 'area/css'] }, 'gone')).toMatchObject({
    persona: 'frontend-web-dev',
    source: 'keyword',
    reason: 'The keyword “css” is in the label “area/css”.',
    warning: 'Your choice, “gone”, is no longer a persona. The label “role:wizard” names no persona.',
  });
  expect(route({ labels: ['role:native', 'role:game-dev'] })).toMatchObject({
    persona: 'native',
    warning: expect.stringContaining('role:game-dev'),
  });
});

test.each(['a', '_', 'a_', ' ', 'pair '])('a keyword is found after a long run of %j', (unit) => {
  expect(route({ body: `${unit.repeat(100_000)} helm` }).persona).toBe('devops-engineer');
});
