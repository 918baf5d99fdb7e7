import { Problem } from '../../../shared/problem.ts';
import { follow } from '../../trackers/http.ts';
import { Unreachable } from '../../trackers/tracker.ts';

const TIMEOUT_SECONDS = 10;

/** Fetches one of a catalog's files. Only the origin of its index is ever contacted. */
export async function download(
  env: NodeJS.ProcessEnv,
  index: URL,
  url: URL,
  mostMb: number,
): Promise<string> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const { status, text } = await follow({ url: index.href, headers: {}, access: { env, signal } }, url, {
    mostMb,
  }).catch((error: unknown) => {
    if (signal.aborted)
      throw new Unreachable(
        `${index.host} did not answer within ${TIMEOUT_SECONDS} seconds.`,
        'Try again later.',
      );
    if (error instanceof Problem && error.field === 'apiUrl')
      throw new Problem(
        error.message,
        'A catalog must serve its own files. If it has moved, set its new address.',
      );
    throw error;
  });
  const where = url.origin + url.pathname;
  if (status >= 500 || status === 429)
    throw new Unreachable(`${where} answered HTTP ${status}.`, 'Try again later.');
  const fix = 'Check the catalog’s address, and that it can be read without signing in.';
  if (status !== 200) throw new Problem(`${where} answered HTTP ${status}.`, fix);
  // Static hosts and sign-in gates answer any path with a page, which would pass for a prose persona.
  if (/^\s*<(!doctype html|html)\b/i.test(text)) throw new Problem(`${where} is a web page.`, fix);
  return text;
}
