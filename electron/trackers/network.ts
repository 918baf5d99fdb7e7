import { readFile } from 'node:fs/promises';
import { Problem, report } from '../../shared/problem.ts';
import { UnexpectedResponseError, Unreachable } from './tracker.ts';

const UNTRUSTED = /^(UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|\w*SELF_SIGNED_CERT|CERT_UNTRUSTED)/;
const INVALID = /^(CERT_HAS_EXPIRED|CERT_NOT_YET_VALID|ERR_TLS_CERT_ALTNAME_INVALID)$/;

/** What the environment says about the way out of this computer. Empty where it says nothing. */
interface Route {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
  certificates: string;
}

type Fetch = (url: URL, init: RequestInit) => Promise<Response>;

const routed = new Map<string, Fetch>();

/** `fetch`, through the proxy that `env` names, and trusting its certificates and the system's. */
export async function fetchThrough(env: NodeJS.ProcessEnv, url: URL, init: RequestInit): Promise<Response> {
  const route = routeOf(env);
  const name = JSON.stringify(route);
  if (!routed.has(name) && !route.httpProxy && !route.httpsProxy && !route.certificates)
    try {
      return await fetch(url, init);
    } catch (error) {
      // Reading the system's store is slow, so it waits until it is needed. Nothing was sent yet.
      if (!UNTRUSTED.test(rootCause(error).code ?? '')) throw error;
    }
  if (!routed.has(name)) routed.set(name, await fetchAlong(route));
  try {
    return await routed.get(name)!(url, init);
  } catch (error) {
    // The user may install the missing certificate and try again.
    if (UNTRUSTED.test(rootCause(error).code ?? '')) routed.delete(name);
    throw error;
  }
}

/** Puts a request that got no answer into words. */
export function networkProblem(error: unknown, env: NodeJS.ProcessEnv, url: URL): Problem {
  if (error instanceof Problem) return error;
  const cause = rootCause(error);
  const reason = report(cause).message || cause.code;
  // Over HTTPS, a captive portal shows as one of these two certificate errors.
  if (UNTRUSTED.test(cause.code ?? ''))
    return new UnexpectedResponseError(
      `The certificate of ${url.host} is not from an authority that this computer trusts.`,
      'Add your company’s root certificate to the system’s store, or set NODE_EXTRA_CA_CERTS to a PEM file that holds it.',
    );
  if (INVALID.test(cause.code ?? ''))
    return new UnexpectedResponseError(
      `The certificate of ${url.host} is not valid (${reason}).`,
      'Check the address and this computer’s clock, or tell whoever runs the server.',
    );
  const { httpProxy, httpsProxy } = routeOf(env);
  return new Unreachable(
    `${url.host} could not be reached (${reason}).`,
    httpProxy || httpsProxy
      ? 'Check your network connection, the address, and the proxy settings in HTTPS_PROXY, HTTP_PROXY and NO_PROXY.'
      : 'Check your network connection and the address, then try again.',
  );
}

function rootCause(error: unknown): Error & { code?: string } {
  const { cause } = error as Error;
  return cause instanceof Error ? rootCause(cause) : (error as Error);
}

function routeOf(env: NodeJS.ProcessEnv): Route {
  const read = (name: string): string => env[name.toLowerCase()]?.trim() || env[name]?.trim() || '';
  return {
    httpProxy: read('HTTP_PROXY'),
    httpsProxy: read('HTTPS_PROXY'),
    noProxy: read('NO_PROXY'),
    certificates: read('NODE_EXTRA_CA_CERTS'),
  };
}

async function fetchAlong(route: Route): Promise<Fetch> {
  const [undici, tls] = await Promise.all([import('undici'), import('node:tls')]);
  const ca = [...tls.getCACertificates('default'), ...tls.getCACertificates('system')];
  if (route.certificates) ca.push(await readCertificates(route.certificates));
  const trust = { secureContext: tls.createSecureContext({ ca }) };
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: proxyUrl(route.httpProxy, 'HTTP_PROXY'),
    httpsProxy: proxyUrl(route.httpsProxy, 'HTTPS_PROXY'),
    noProxy: route.noProxy,
    connect: trust,
    requestTls: trust,
    proxyTls: trust,
  });
  // A dispatcher works only with the fetch of its own release.
  return (url, init) => undici.fetch(url, { ...(init as object), dispatcher });
}

function proxyUrl(value: string, variable: string): string {
  const url = !value || value.includes('://') ? value : `http://${value}`;
  if (!url || /^(https?|socks5?):$/.test(URL.parse(url)?.protocol ?? '')) return url;
  // The value is not repeated, since it may hold a password.
  throw new Problem(`${variable} is not the address of a proxy.`, 'Write it as http://HOST:PORT.');
}

async function readCertificates(path: string): Promise<string> {
  const text = await readFile(path, 'utf8').catch(() => '');
  if (text.includes('-----BEGIN CERTIFICATE-----')) return text;
  throw new Problem(
    `NODE_EXTRA_CA_CERTS names ${path}, from which no certificate could be read.`,
    'Set it to a file in PEM form, which holds the line “-----BEGIN CERTIFICATE-----”.',
  );
}
