import { expect, test } from 'vitest';
import { changed, toDraft, toForm } from './form.ts';

const SAVED = { kind: 'jira', project: 'SHOP', url: 'https://jira.example', auth: 'pat' };

test.each([{}, { tokenEnv: 'WORK' }, { tokenCommand: 'pass show work' }])(
  'an edit that leaves the server does not take %j along',
  (source) => {
    const saved = { ...SAVED, ...source };
    const edit = (url) => toDraft(changed(toForm(saved), { url }, saved), '');
    const sourceOf = ({ tokenEnv, tokenCommand }) => tokenEnv ?? tokenCommand;
    expect(sourceOf(edit('https://jira.example/jira'))).toBe(sourceOf(source) ?? 'JIRA_API_TOKEN');
    expect(sourceOf(edit('https://other.example'))).toBe('');
  },
);
