import { Unreachable } from '../tracker.ts';
import type { Client } from './client.ts';
import { type Dialect, type Found, MARKER_PROPERTY, PAGE_SIZE } from './dialect.ts';
import { quoted } from './jql.ts';
import { adfToMarkdown } from './markup/from-adf.ts';
import { markdownToAdf } from './markup/to-adf.ts';
import { notJira } from './refusal.ts';
import type { JiraIssue } from './shapes.ts';

const MOST_RECONCILED = 50;

/** The ids last written on each site. Search lags behind writes, except for the issues it is told of. */
const lastWritten = new Map<string, number[]>();

/** Jira Cloud: version 3 of the API, ADF, and a search that is paged by token. */
export function cloud(client: Client): Dialect {
  const site = client.connection.url;

  async function page(query: object, nextPageToken?: string): Promise<Found> {
    const { data, at } = await client.timed<{ issues?: JiraIssue[]; nextPageToken?: string | null }>(
      'search for issues',
      '/search/jql',
      { method: 'POST', body: { ...query, nextPageToken } },
    );
    const { issues, nextPageToken: token } = data;
    if (!issues) throw notJira(site);
    // A short or empty page is not the end; only the lack of a token is.
    return { issues, at, next: token ? () => page(query, token) : null };
  }

  const search = (clause: string, fields: string[], properties?: string[]): Promise<Found> =>
    page({
      jql: `${clause} ORDER BY key DESC`,
      fields,
      properties,
      maxResults: PAGE_SIZE,
      reconcileIssues: lastWritten.get(site),
    });

  /** Reads past the search index. A moved issue answers under its new key, and is left out. */
  async function fetchAll(keys: string[]): Promise<JiraIssue[]> {
    const { issues, issueErrors } = await client.ask<{ issues?: JiraIssue[]; issueErrors?: unknown[] }>(
      'look for issues that its search left out',
      '/issue/bulkfetch',
      { method: 'POST', body: { issueIdsOrKeys: keys, fields: ['summary'] } },
    );
    if (issueErrors?.length)
      throw new Unreachable('Jira could not say whether some issues still exist.', 'Sync again.');
    return (issues ?? []).filter(({ key }) => keys.includes(key));
  }

  async function matching(clause: string, issues: JiraIssue[]): Promise<JiraIssue[]> {
    const ids = issues.map(({ id }) => Number(id));
    const jql = `${clause} AND id in (${ids.join(', ')}) ORDER BY key DESC`;
    return allOf(await page({ jql, fields: ['summary'], maxResults: PAGE_SIZE, reconcileIssues: ids }));
  }

  return {
    lists: { types: 'issueTypes', fields: 'fields' },
    untranslatedHeaders: { 'accept-language': 'en', 'x-force-accept-language': 'true' },
    toMarkdown: adfToMarkdown,
    fromMarkdown: markdownToAdf,
    attachmentPath: ({ id }) => `/rest/api/3/attachment/content/${id}`,
    epicFields: () => Promise.resolve({}),
    search: (clause, fields) => search(clause, fields),
    async present(keys, clause) {
      const present: string[] = [];
      for (let start = 0; start < keys.length; start += MOST_RECONCILED) {
        const batch = keys.slice(start, start + MOST_RECONCILED);
        const issues = await fetchAll(batch);
        const kept = clause && issues.length ? await matching(clause, issues) : issues;
        present.push(...kept.map(({ key }) => key));
      }
      return present;
    },
    async count(jql) {
      const call = { method: 'POST', body: { jql } } as const;
      return (await client.ask<{ count: number }>('count issues', '/search/approximate-count', call)).count;
    },
    async faultsIn(jql) {
      const { queries } = await client.ask<{ queries: { errors?: string[] }[] }>(
        'check the filter',
        '/jql/parse?validation=strict',
        { method: 'POST', body: { queries: [jql] } },
      );
      return queries.flatMap(({ errors }) => errors ?? []);
    },
    async issuesOf(epicKey) {
      return (await allOf(await search(`parent = ${quoted(epicKey)}`, ['summary', 'status']))).reverse();
    },
    async marked(clause, marker) {
      let found: Found | undefined = await search(clause, ['summary'], [MARKER_PROPERTY]);
      for (; found; found = await found.next?.())
        for (const { key, properties } of found.issues)
          if ((properties?.[MARKER_PROPERTY] as { marker?: string } | undefined)?.marker === marker)
            return key;
      return null;
    },
    epicEdit: (key) =>
      Promise.resolve(
        key ? { fields: { parent: { key } } } : { update: { parent: [{ set: { none: true } }] } },
      ),
    written(id) {
      const others = (lastWritten.get(site) ?? []).filter((other) => other !== Number(id));
      lastWritten.set(site, [...others, Number(id)].slice(-MOST_RECONCILED));
    },
  };
}

async function allOf(first: Found): Promise<JiraIssue[]> {
  const issues: JiraIssue[] = [];
  for (let found: Found | undefined = first; found; found = await found.next?.())
    issues.push(...found.issues);
  return issues;
}
