import type { ConnectionDraft } from '../../../shared/tracker-draft.ts';
import {
  GITHUB_API,
  JIRA_TOKEN_VARIABLE,
  type RemoteConnection,
  serverUrl,
} from '../../../shared/tracker.ts';

/** `usual` is GitHub's alone: wherever `gh` would look. */
export type TokenChoice = 'usual' | 'token' | 'tokenEnv' | 'tokenCommand';

/** The form's fields, those of the kind of tracker that is not chosen included. */
export interface TrackerForm extends Required<Omit<ConnectionDraft, 'token'>> {
  tokenFrom: TokenChoice;
}

export const TYPE_FIELDS = ['taskType', 'epicType', 'subtaskType', 'blockedByLink'] as const;

const BLANK: TrackerForm = {
  kind: 'github',
  repository: '',
  apiUrl: GITHUB_API,
  project: '',
  url: '',
  auth: 'cloud',
  email: '',
  jql: '',
  gatewayUrl: '',
  taskType: '',
  epicType: '',
  subtaskType: '',
  blockedByLink: '',
  tokenEnv: '',
  tokenCommand: '',
  tokenFrom: 'usual',
};

/** The form for a saved connection, or for a new one. */
export function toForm(saved?: RemoteConnection): TrackerForm {
  if (!saved) return BLANK;
  const form = { ...BLANK, ...saved };
  if (saved.keyring) return { ...form, tokenFrom: 'token' };
  if (saved.tokenCommand) return { ...form, tokenFrom: 'tokenCommand' };
  if (saved.kind === 'github' && !saved.tokenEnv) return form;
  return { ...form, tokenFrom: 'tokenEnv', tokenEnv: saved.tokenEnv ?? JIRA_TOKEN_VARIABLE };
}

const originOf = (form: TrackerForm | RemoteConnection): string | undefined =>
  URL.parse(serverUrl(form))?.origin;

/** The form after a change. Leaving a saved connection's server drops the way to that server's token. */
export function changed(
  form: TrackerForm,
  change: Partial<TrackerForm>,
  saved?: RemoteConnection,
): TrackerForm {
  const next = { ...form, ...change };
  if (saved && originOf(form) === originOf(saved) && originOf(next) !== originOf(saved))
    return {
      ...next,
      tokenEnv: '',
      tokenCommand: '',
      tokenFrom: form.tokenFrom === 'usual' ? 'token' : form.tokenFrom,
    };
  if (next.kind === 'jira' && next.tokenFrom === 'usual') return { ...next, tokenFrom: 'token' };
  return next;
}

/** What is sent to be tested: the fields, with the chosen source of the token alone. */
export function toDraft(
  { tokenFrom, tokenEnv, tokenCommand, ...fields }: TrackerForm,
  token: string,
): ConnectionDraft {
  if (tokenFrom === 'usual') return fields;
  return { ...fields, [tokenFrom]: { token, tokenEnv, tokenCommand }[tokenFrom] };
}
