import { expect, test } from 'vitest';
import { findClosingQuestion } from './closing-question.ts';

test.each([
  'Which database does the service use?',
  '**Should the export include archived orders?**',
  'Should I drop the column or keep it? Dropping it loses data.',
  'Welche Datenbank soll ich verwenden?',
  'どのデータベースを使いますか？',
  'Which one do you prefer?\n\n1. Postgres\n\n2. SQLite\n\nLet me know and I will continue.',
  'Which one is right?\n- Postgres\n- SQLite',
  '1. Is the old API still used?\n2. When does the token expire?',
  'Please confirm the name of the production bucket.',
])('finds the question %j', (question) => {
  expect(findClosingQuestion(`I read the schema.\r\n\r\n${question}\n`)).toBe(question);
});

test.each([
  '',
  'Added the export and its tests.',
  'Why did it fail? The cache was stale. It is now cleared on save.',
  'Is it thread-safe?\n\nYes: each call takes the lock.',
  '## What changed?\n\n- The export\n- Its tests',
  'The dialog now asks "Do you want to save?"',
  'The pattern is now `colou?`',
  'See https://example.com/search?',
  'The query is now:\n\n```sql\nSELECT 1 WHERE id = ?\n```',
  'Done.\n\nLet me know if anything else is needed.',
])('finds no question in %j', (report) => {
  expect(findClosingQuestion(report)).toBeUndefined();
});
