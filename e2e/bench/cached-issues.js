import { ISSUES } from '../demo/issues.js';
import { apiIssue, startScriptedGitHub } from '../stand-ins/scripted-github.js';

const PAGE_SIZE = 100;
const DETAIL = 'It began last week, happens on most days, and goes away after a restart. '.repeat(10);

/** Connects the machine to a GitHub with `count` open issues of about 1 KB, fills the cache from it, and returns it. */
export async function cacheIssues(machine, count, detail = DETAIL) {
  const issues = Array.from({ length: count }, (_, index) => {
    const { title, body, labels } = ISSUES[index % ISSUES.length];
    return apiIssue(count - index, { title, body: `${body}\n\n${detail}`, labels });
  });
  const github = await startScriptedGitHub((url) => {
    const number = /\/issues\/(\d+)$/.exec(url.pathname)?.[1];
    if (url.pathname.endsWith('/parent')) return { status: 404 };
    if (url.pathname.includes('/issues/') && !number) return { body: [] };
    if (number) return { body: issues[count - number] };
    const page = Number(url.searchParams.get('page') ?? 1);
    url.searchParams.set('page', page + 1);
    const headers = page * PAGE_SIZE < count ? { link: `<${url}>; rel="next"` } : {};
    return { body: issues.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), headers };
  });
  machine.onClose(github.close);
  await machine.json('tracker', 'add', 'github', github.connection.repository, '--api-url', github.url);
  await machine.cli(['issue', 'sync'], { reject: true });
  return github;
}
