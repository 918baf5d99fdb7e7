import { listen, sendJson } from './listen.js';

/** An issue as GitHub's API gives it. Real ids exceed 2^32. */
export function apiIssue(number, fields) {
  return {
    id: 2 ** 32 + number,
    number,
    title: `Issue ${number}`,
    body: null,
    state: 'open',
    labels: [],
    html_url: `https://github.example/maintainer/shop/issues/${number}`,
    repository_url: 'https://github.example/api/v3/repos/maintainer/shop',
    updated_at: new Date(number * 1000).toISOString(),
    created_at: new Date(number * 1000).toISOString(),
    ...fields,
  };
}

/**
 * A GitHub that does what `emulate` cannot: refuse a token, redirect, list pull requests, hold a page back.
 * `answer(url, request)` returns `{status, body, headers}`, and may be replaced at any time.
 * It is not asked about the user or the repository itself.
 */
export async function startScriptedGitHub(answer = () => ({ body: [] })) {
  const server = await listen(async (request, response) => {
    const { method, url, headers: sent } = request;
    const name = /^\/repos\/([^/]+\/[^/]+)$/.exec(url)?.[1];
    if (name) return sendJson(response, 200, { id: 7, full_name: name, has_issues: true });
    if (url === '/user') return sendJson(response, 200, { id: 1, login: 'maintainer' });
    github.requests.push({ method, url, authorization: sent.authorization });
    const { status = 200, body = {}, headers } = await github.answer(new URL(url, server.url), request);
    sendJson(response, status, body, headers);
  });
  const connection = { kind: 'github', repository: 'maintainer/shop', apiUrl: server.url };
  const github = { ...server, connection, answer, requests: [] };
  return github;
}
