import type { GitHubConnection } from '../../../shared/tracker.ts';

/** Captures `OWNER/NAME` from a path that holds nothing else. */
export const REPOSITORY = /^\/*(\w[\w-]*\/(?!\.\.?\/*$)[\w.-]+?)(?:\.git)?\/*$/i;

/** Whether GitHub itself runs the host, as opposed to a company with an Enterprise Server. */
export function isCloudHost(host: string): boolean {
  return host === 'github.com' || /^[a-z\d-]+\.ghe\.com$/.test(host);
}

/** The host that people and `gh` know an API by. */
export function webHost(apiUrl: string): string {
  const { host } = new URL(apiUrl);
  const bare = host.replace(/^api\./, '');
  return isCloudHost(bare) ? bare : host;
}

/** Parses a remote's URL, including the scp form `user@host:path`. Null for a local path. */
export function parseRemoteUrl(remote: string): URL | null {
  const text = remote.trim();
  if (!text.includes(':')) return null;
  return URL.parse(text.includes('://') ? text : `ssh://${text.replace(':', '/')}`);
}

/**
 * The GitHub repository that a git remote names, if it names one. Anyone can write a remote, so any
 * other host counts only when the user has named it too, as `enterpriseHost`.
 */
export function fromRemote(remote: string, enterpriseHost?: string): GitHubConnection | null {
  const url = parseRemoteUrl(remote);
  const repository = url && REPOSITORY.exec(url.pathname)?.[1];
  if (!repository) return null;
  const host = url.hostname.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, '');
  if (isCloudHost(host)) return { kind: 'github', repository, apiUrl: `https://api.${host}` };
  // It may have a port, which an SSH remote does not share.
  const server = URL.parse(`https://${enterpriseHost ?? ''}`);
  if (host !== server?.hostname) return null;
  return { kind: 'github', repository, apiUrl: `${server.origin}/api/v3` };
}
