import type { Connection } from '../../shared/tracker.ts';
import { webHost } from '../trackers/github/address.ts';
import { isLocalKey } from '../trackers/local/local.ts';

/** A key as it is stored, from one as people type it. */
export function tidyKey(typed: string): string {
  return typed.trim().replace(/^#/, '').toUpperCase();
}

/** The key of the local or the connection's issue that a typed key or a browser's address names, if it names one. */
export function keyNamed(text: string, connection: Connection): string | null {
  const url = /^\s*https?:/i.test(text) ? URL.parse(text.trim()) : null;
  const key = tidyKey(url ? (keyInUrl(url, connection) ?? '') : text);
  if (isLocalKey(key)) return key;
  const prefix =
    connection.kind === 'jira'
      ? `${connection.project.toUpperCase()}-`
      : connection.kind === 'local'
        ? 'LOCAL-'
        : '';
  const number = key.startsWith(prefix) ? key.slice(prefix.length) : key;
  return /^\d{1,12}$/.test(number) ? `${prefix}${Number(number)}` : null;
}

function keyInUrl(url: URL, connection: Connection): string | undefined {
  if (connection.kind === 'github') {
    const [, repository, number] = /^\/([^/]+\/[^/]+)\/issues\/(\d+)(?:\/|$)/.exec(url.pathname) ?? [];
    const here = [url.host, url.hostname].includes(webHost(connection.apiUrl));
    return here && repository?.toLowerCase() === connection.repository.toLowerCase() ? number : undefined;
  }
  if (connection.kind === 'jira' && url.host === new URL(connection.url).host)
    return url.searchParams.get('selectedIssue') ?? /\/(\w+-\d+)\/?$/.exec(url.pathname)?.[1];
}
