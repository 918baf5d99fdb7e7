import { expect, test } from 'vitest';
import { addErrorDetail, classifyRetriedError, failureOf } from './failures.ts';

const DIALECT = { name: 'Agent', loginFix: 'Log in.', billingFix: 'Add credit' };
const OPENAI_BILLING = 'You exceeded your current quota, please check your plan and billing details.';
const GOOGLE_RATE_LIMIT = `${OPENAI_BILLING} For more information on this error, head to: https://ai.google.dev/gemini-api/docs/rate-limits.`;

test('a quota error waits until data.resetsAt', () => {
  const error = {
    code: -32003,
    message: 'Limit',
    data: { poolId: 'codex', resetsAt: '2030-01-01T02:00:00+02:00' },
  };
  const expected = { type: 'limited', until: Date.UTC(2030, 0, 1), gaveUp: true };
  expect(failureOf(error, DIALECT)).toEqual(expected);
  expect(failureOf(addErrorDetail(error, 'Upgrade to Plus to continue using Codex.'), DIALECT)).toEqual(
    expected,
  );
  expect(failureOf({ code: -32003, message: 'Limit' }, DIALECT)).toEqual({ ...expected, until: null });
});

test.each([
  [-32003, 'Quota exceeded. Check your plan and billing details.'],
  [-32003, 'Your workspace is out of credits. Add credits to continue.'],
  [-32003, 'You hit your spend cap set in your workspace.'],
  [429, 'Your project has exceeded its monthly spending cap.'],
  [429, 'Your prepayment credits are depleted.'],
  [403, 'This API method requires billing to be enabled.'],
  [-32603, 'Your credit balance is too low to access the Anthropic API.'],
  [-32603, OPENAI_BILLING],
])('a billing error fails at once, also while the CLI retries: %d %s', (code, message) => {
  const expected = {
    type: 'failed',
    loggedOut: true,
    problem: {
      message: `Agent stopped with a billing error: ${message}`,
      fix: 'Add credit, then resume the run.',
    },
  };
  expect(failureOf({ code, message }, DIALECT)).toEqual(expected);
  expect(classifyRetriedError(message, DIALECT)).toEqual(expected);
});

test('Google’s rate limit is no billing error, and a retried authentication error is no failure', () => {
  expect(failureOf({ code: 429, message: GOOGLE_RATE_LIMIT }, DIALECT)).toMatchObject({ type: 'limited' });
  expect(classifyRetriedError(GOOGLE_RATE_LIMIT, DIALECT)).toMatchObject({ type: 'limited', gaveUp: false });
  expect(classifyRetriedError('401 Unauthorized', DIALECT)).toBeUndefined();
});

test('a personal Google account is named as the cause', () => {
  const message = 'This client is no longer supported for Gemini Code Assist for individuals.';
  expect(failureOf({ code: -32000, message }, DIALECT)).toMatchObject({
    loggedOut: true,
    problem: { message: 'Agent no longer serves personal Google accounts.' },
  });
});
