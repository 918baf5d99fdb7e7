import type { IssueTextField } from '../../../shared/issue.ts';
import { adfToMarkdown } from './markup/from-adf.ts';
import type { Project } from './project.ts';
import type { JiraIssue } from './shapes.ts';

/** Requests every field with its name and schema, except the two unbounded lists. */
export const ALL_FIELDS_QUERY = 'fields=*all,-comment,-worklog&expand=names,schema';

const CUSTOM_TYPE_PREFIX = 'com.atlassian.jira.plugin.system.customfieldtypes:';
const MULTI_LINE_TYPE = `${CUSTOM_TYPE_PREFIX}textarea`;
const SINGLE_LINE_TYPES = ['textfield', 'readonlyfield', 'url'].map((type) => CUSTOM_TYPE_PREFIX + type);

/**
 * Lists the non-empty text fields of an issue read with `ALL_FIELDS_QUERY`, sorted by name.
 * Fields are selected by schema: Jira also keeps internal state, such as the rank, in string fields.
 */
export function listTextFields(project: Project, issue: JiraIssue): IssueTextField[] {
  return Object.entries(issue.fields)
    .flatMap(([id, value]) => {
      const body = id === 'description' ? '' : convertField(project, issue, id, value).trim();
      return body ? { id, name: issue.names?.[id] ?? id, body } : [];
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Converts a field's value to Markdown. It returns an empty string for a field that is not text. */
function convertField(project: Project, issue: JiraIssue, id: string, value: unknown): string {
  const isDataCenter = project.client.connection.auth === 'pat';
  if (typeof value !== 'string') {
    const isAdf = !isDataCenter && (value as { type?: unknown } | null)?.type === 'doc';
    return isAdf ? project.markdown(value, issue) : '';
  }
  const customType = issue.schema?.[id]?.custom ?? '';
  const isMultiLine = id === 'environment' || customType === MULTI_LINE_TYPE;
  if (isMultiLine && isDataCenter) return project.markdown(value, issue);
  return isMultiLine || SINGLE_LINE_TYPES.includes(customType) ? convertPlainText(value) : '';
}

/** Escapes the characters that Markdown would interpret. */
function convertPlainText(text: string): string {
  const content = text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map((line) => ({ type: 'paragraph', content: [{ type: 'text', text: line }] }));
  return adfToMarkdown({ type: 'doc', version: 1, content }, () => undefined);
}
