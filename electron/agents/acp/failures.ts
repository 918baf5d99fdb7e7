import type { AgentEvent } from '../agent.ts';
import type { Dialect } from './dialect.ts';

const AUTH_REQUIRED = -32000;
const NOT_FOUND = -32002;
const QUOTA_EXCEEDED = -32003;

// Few agents have error codes for these cases, so the provider's error text is matched too.
const REFUSED =
  /\b401\b|unauthori[sz]ed|authentication|(invalid|incorrect).{0,12}api.key|api.key (is )?(not valid|missing|invalid)/i;
const LIMITED = /\b429\b|rate.?limit|usage.?limit|too many requests|quota/i;
const BILLING_ERROR =
  /payment required|insufficient.(quota|credits|balance|funds)|credit balance|out of credits|credits are depleted|spend(ing)? (cap|limit)|billing.(disabled|account|hard.limit|to be enabled)|plan and billing|ChatGPT plan, upgrade/i;
/** Google's rate limit error also says "check your plan and billing details". */
const GOOGLE_RATE_LIMIT = /gemini-api\/docs\/rate-limits|please retry in/i;
const UNSUPPORTED_GOOGLE_ACCOUNT = /no longer supported for Gemini Code Assist for individuals/i;
// In turn: most agents, Codex, Gemini CLI twice, and OpenCode.
const GONE = /not found|thread not loaded|no previous sessions|invalid session|"service":"session"/i;

function partsOf(error: unknown): { code?: number; text: string; resetTime: number | null } {
  const { code, message, data } = error as { code?: number; message: string; data?: Record<string, unknown> };
  const more = data?.message ?? data?.details ?? (code === QUOTA_EXCEEDED ? '' : data);
  return {
    code,
    text: [message, typeof more === 'string' ? more : JSON.stringify(more)].join(' ').trim(),
    resetTime: Date.parse(String(data?.resetsAt)) || null,
  };
}

/** A copy of the JSON-RPC `error` whose message is `detail`, the provider's error text from the turn's last message. */
export function addErrorDetail(error: unknown, detail: string): Error {
  const { code, data } = error as { code?: number; data?: object };
  return Object.assign(new Error(detail), { code, data: { ...data, message: '' } });
}

/** Whether a refusal to load a conversation means that it no longer exists. */
export function isGone(error: unknown): boolean {
  const { code, text } = partsOf(error);
  return code === NOT_FOUND || GONE.test(text);
}

const isBillingError = (text: string): boolean => BILLING_ERROR.test(text) && !GOOGLE_RATE_LIMIT.test(text);

/** Waiting does not resolve a billing error. `loggedOut` lets the next launch config take over. */
function createBillingFailure(text: string, { name, billingFix }: Dialect): AgentEvent {
  return {
    type: 'failed',
    loggedOut: true,
    problem: {
      message: `${name} stopped with a billing error: ${text}`,
      fix: `${billingFix ?? 'Add credit or raise the spending limit of your account with the model’s provider'}, then resume the run.`,
    },
  };
}

/** The event for a provider error that the agent logs and retries. An authentication error has none until it is final. */
export function classifyRetriedError(text: string, dialect: Dialect): AgentEvent | undefined {
  if (isBillingError(text)) return createBillingFailure(text, dialect);
  return LIMITED.test(text) ? { type: 'limited', until: null, gaveUp: false } : undefined;
}

/** What an agent's error means for the run. */
export function failureOf(error: unknown, dialect: Dialect): AgentEvent {
  const { name, loginFix } = dialect;
  const { code, text, resetTime } = partsOf(error);

  if (code === 402 || isBillingError(text)) return createBillingFailure(text, dialect);
  if (code === 429 || code === QUOTA_EXCEEDED || LIMITED.test(text))
    return { type: 'limited', until: resetTime, gaveUp: true };
  const isUnsupportedAccount = UNSUPPORTED_GOOGLE_ACCOUNT.test(text);
  if (isUnsupportedAccount || code === AUTH_REQUIRED || code === 401 || REFUSED.test(text)) {
    const message = isUnsupportedAccount
      ? `${name} no longer serves personal Google accounts.`
      : `${name} is not logged in, or its key was refused.`;
    return { type: 'failed', loggedOut: true, problem: { message, fix: loginFix } };
  }
  return {
    type: 'failed',
    problem: {
      message: `${name} stopped with an error: ${text}`,
      fix: 'Deal with that cause, then resume the run.',
    },
  };
}
