import assert from 'node:assert/strict';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { startJira } from '../stand-ins/jira.js';
import { withTracker } from './with-tracker.js';

function assertSound(issue, expected) {
  assert.partialDeepStrictEqual(issue, expected);
  assert(issue.createdAt > 0 && issue.updatedAt >= issue.createdAt, `${issue.key} has wrong times.`);
  assert.doesNotMatch(JSON.stringify(issue), /undefined|\[object /);
}

/** Serves each issue in recorded exchanges to the GitHub tracker as a page. Gives how many were read. */
export async function replayGitHub(exchanges) {
  const issues = exchanges.flatMap(({ response }) => response).filter((each) => !each.pull_request);
  const github = await startFakeGitHub({ before: () => ({ body: issues }) });
  const [page] = await withTracker(github, (tracker) => Array.fromAsync(tracker.pages()));
  for (const [index, raw] of issues.entries())
    assertSound(page.issues[index], {
      key: String(raw.number),
      title: raw.title,
      body: raw.body ?? '',
      state: raw.state,
      type: raw.type?.name ?? null,
      labels: raw.labels.map(({ name }) => name),
      parentKey: raw.parent_issue_url?.split('/').at(-1) ?? null,
      blocked: raw.issue_dependencies_summary?.blocked_by > 0,
    });
  return issues.length;
}

/** Serves recorded issues to the Jira tracker, which reads each and its details. Gives how many were read. */
export async function replayJira(flavour, issues) {
  for (const raw of issues) {
    const { fields } = raw;
    const jira = await startJira({ flavour, project: raw.key.replace(/-\d+$/, '') });
    jira.before = ({ url }) => {
      if (url.includes('/comment')) return [200, fields.comment ?? { comments: [], total: 0 }];
      if (url.includes('/search')) return [200, { issues: [], total: 0 }];
      if (url.includes(`/issue/${raw.key}`)) return [200, raw];
    };
    const [issue, details] = await withTracker(jira, (tracker) =>
      Promise.all([tracker.get(raw.key), tracker.details(raw.key)]),
    );
    assertSound(issue, {
      key: raw.key,
      title: fields.summary,
      status: fields.status.name,
      state: fields.status.statusCategory.key === 'done' ? 'closed' : 'open',
      parentKey: fields.parent?.key ?? null,
    });
    for (const text of textsIn([fields.description, fields.comment?.comments.map(({ body }) => body)]))
      for (const word of text.match(/\p{L}+/gu) ?? [])
        assert(JSON.stringify([issue.body, details.comments]).includes(word), `${raw.key} lost “${word}”.`);
    assert.deepEqual(
      details.blockers.map(({ key }) => key),
      (fields.issuelinks ?? []).flatMap(
        (link) => (link.type.name === 'Blocks' && link.inwardIssue?.key) || [],
      ),
    );
  }
  return issues.length;
}

/** The texts of ADF documents, or of wiki markup. */
function textsIn(node) {
  if (typeof node === 'string') return [node];
  return Array.isArray(node) ? node.flatMap(textsIn) : node ? textsIn(node.text ?? node.content) : [];
}
