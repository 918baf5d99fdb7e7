import type { GitHubClient } from '../trackers/github/client.ts';

/** The author of a comment or a review, as GitHub gives it. */
export interface CommentAuthor {
  user: { login: string } | null;
  author_association?: string;
}

/** `unknown` where GitHub does not tell this token, which needs push access to read permissions. */
export type WriteAccess = 'write' | 'none' | 'unknown';

async function readJson<Body>(client: GitHubClient, path: string): Promise<[number, Body | null]> {
  const { status, text } = await client.send(path);
  return [status, status === 200 ? (JSON.parse(text) as Body) : null];
}

/**
 * Returns a function that says whether an author can push to the client's repository, with one request per login.
 * The token's own user counts too. `MEMBER` and `COLLABORATOR` do not, as either may have read access only.
 */
export function createAccessChecker(client: GitHubClient): (author: CommentAuthor) => Promise<WriteAccess> {
  const accessByLogin = new Map<string, WriteAccess>();
  let viewer: Promise<[number, { login: string } | null]> | undefined;
  const queryAccess = async (login: string): Promise<WriteAccess> => {
    const path = `/collaborators/${encodeURIComponent(login)}/permission`;
    const [status, body] = await readJson<{ permission: string }>(client, path);
    // GitHub reports the maintain role as `write`, and triage as `read`.
    if (body?.permission === 'admin' || body?.permission === 'write') return 'write';
    const [, user] = await (viewer ??= readJson(client, `${client.api.url}/user`));
    if (user?.login === login) return 'write';
    return body || status === 404 ? 'none' : 'unknown';
  };
  return async ({ user, author_association: association }) => {
    if (!user) return 'none';
    if (association === 'OWNER') return 'write';
    if (!accessByLogin.has(user.login)) accessByLogin.set(user.login, await queryAccess(user.login));
    return accessByLogin.get(user.login)!;
  };
}
