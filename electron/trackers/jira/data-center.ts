import { Problem } from '../../../shared/problem.ts';
import { Unreachable } from '../tracker.ts';
import type { Client } from './client.ts';
import { type Dialect, type EpicFields, type Found, MARKER_PROPERTY, PAGE_SIZE } from './dialect.ts';
import { quoted } from './jql.ts';
import { wikiToMarkdown } from './markup/from-wiki.ts';
import { markdownToWiki } from './markup/to-wiki.ts';
import { notJira, nullIfAbsent, refusedWith } from './refusal.ts';
import type { JiraField, JiraIssue, JiraReference } from './shapes.ts';

/** How many of a page's last issues are tried as the start of the next. */
const ANCHORS = 5;

interface Results {
  issues: JiraIssue[];
  total: number;
  maxResults: number;
}

/** Jira Data Center: version 2 of the API, wiki markup, and epics in custom fields. */
export function dataCenter(client: Client): Dialect {
  let epics: EpicFields | undefined;

  async function epicFields(): Promise<EpicFields> {
    if (epics) return epics;
    const fields = await client.ask<JiraField[]>('list its fields', '/field');
    const idOf = (kind: string): string | undefined =>
      fields.find(({ schema }) => schema?.custom === `com.pyxis.greenhopper.jira:${kind}`)?.id;
    return (epics = { link: idOf('gh-epic-link'), name: idOf('gh-epic-label') });
  }

  async function query(clause: string, fields: string[]): Promise<Results & { at: number }> {
    const { data, at } = await client.timed<Results>('search for issues', '/search', {
      method: 'POST',
      body: { jql: `${clause} ORDER BY key DESC`, startAt: 0, maxResults: PAGE_SIZE, fields },
    });
    if (!Array.isArray(data.issues)) throw notJira(client.connection.url);
    return { ...data, at };
  }

  /**
   * Each page starts at an issue of the one before. Counting with `startAt` would skip an issue
   * whenever an earlier one is deleted, and would stop at the server's result window.
   */
  async function after(clause: string, fields: string[], before: JiraIssue[]): Promise<Found> {
    const seen = new Set(before.map(({ id }) => id));
    for (const anchor of before.slice(-ANCHORS).reverse()) {
      const results = await query(`${clause} AND key <= ${quoted(anchor.key)}`, fields).catch((error) => {
        if (refusedWith(error, 400)) return null;
        throw error;
      });
      // An anchor that has just been deleted is refused, and one that has moved matches nothing.
      if (results?.issues[0]?.id !== anchor.id) continue;
      const issues = results.issues.filter(({ id }) => !seen.has(id));
      // A result window caps `total` too, so only a page that is shorter than the one before is the last.
      const ended =
        results.issues.length >= results.total && (!issues.length || results.issues.length < before.length);
      if (!issues.length && !ended) break;
      return { issues, at: results.at, next: ended ? null : () => after(clause, fields, results.issues) };
    }
    throw new Unreachable('The project’s issues changed too much while they were being read.', 'Sync again.');
  }

  return {
    lists: { types: 'values', fields: 'values' },
    toMarkdown: (text, imageUrl) => wikiToMarkdown(text as string, imageUrl),
    fromMarkdown: markdownToWiki,
    attachmentPath: ({ id, filename }) =>
      `/secure/attachment/${id}/${encodeURIComponent(filename).replaceAll('(', '%28').replaceAll(')', '%29')}`,
    epicFields,
    async search(clause, fields, options) {
      const { issues, at, total, maxResults } = await query(clause, fields);
      const ended = issues.length >= total && issues.length < (options?.proveEnd ? 1 : maxResults);
      return { issues, at, total, next: ended ? null : () => after(clause, fields, issues) };
    },
    async issuesOf(epicKey) {
      const { link } = await epicFields();
      if (!link) return [];
      return client.all<JiraReference>(`list the issues of ${epicKey}`, '/search', 'issues', {
        jql: `cf[${link.replace('customfield_', '')}] = ${quoted(epicKey)} ORDER BY key ASC`,
        fields: 'summary,status',
      });
    },
    async marked(clause, marker) {
      for (const { key } of (await query(clause, ['summary'])).issues) {
        const property = await client
          .ask<{ value?: { marker?: string } }>(`read ${key}`, `/issue/${key}/properties/${MARKER_PROPERTY}`)
          .catch(nullIfAbsent);
        if (property?.value?.marker === marker) return key;
      }
      return null;
    },
    async epicEdit(key) {
      const { link } = await epicFields();
      if (!link)
        throw new Problem(
          'This Jira has no Epic Link field.',
          'Epics need Jira Software. Use a sub-task instead.',
        );
      return { fields: { [link]: key } };
    },
  };
}
