import type { ComponentProps, ReactNode } from 'react';
import { type ProblemReport, problemText } from '../../../shared/problem.ts';
import { JIRA_TOKEN_VARIABLE, type JiraAuth } from '../../../shared/tracker.ts';
import { Callout } from '../../ui/Callout.tsx';
import { Field } from '../../ui/Field.tsx';
import { Segments } from '../../ui/Segments.tsx';
import { type TrackerForm, TYPE_FIELDS } from './form.ts';
import { IssueTypeFields } from './IssueTypeFields.tsx';
import styles from './Tracker.module.css';

const SOURCES = { token: 'Keyring', tokenEnv: 'Variable', tokenCommand: 'Command' };
const SOURCE_FIELDS = Object.keys(SOURCES);
const WHERE_TO_GET = {
  github: 'It needs to read issues, and to write them if you edit them here.',
  cloud: 'Create one at id.atlassian.com, under Security → API tokens.',
  scoped: 'It needs the scopes read:jira-work, read:jira-user and write:jira-work.',
  pat: 'Create one in Jira, under Profile → Personal Access Tokens.',
};

interface Props {
  form: TrackerForm;
  onChange: (fields: Partial<TrackerForm>) => void;
  token: string;
  onToken: (token: string) => void;
  hasStoredToken: boolean;
  /** Why the keyring, which the form wants, cannot be used. */
  noKeyring?: ProblemReport | null;
  error: ProblemReport | null;
}

/** The fields that the chosen kind of tracker needs. An error shows under the field that it names. */
export function ConnectionFields(props: Props): ReactNode {
  const { form, onChange, token, onToken, hasStoredToken, noKeyring, error } = props;
  // Whatever is wrong with the token belongs to the one field that it comes from.
  const wrong = SOURCE_FIELDS.includes(error?.field ?? '') ? form.tokenFrom : error?.field;
  const shown = [
    ...(form.kind === 'github'
      ? ['repository', 'apiUrl']
      : ['url', 'project', 'auth', 'jql', ...TYPE_FIELDS]),
    ...(form.kind === 'jira' && form.auth !== 'pat' ? ['email'] : []),
    ...(form.tokenFrom === 'usual' || noKeyring ? [] : [form.tokenFrom]),
  ];
  const errorIn = (field: string): string | undefined =>
    error && wrong === field ? problemText(error) : undefined;
  const text = (
    field: keyof TrackerForm | 'token',
    label: string,
    { hint, ...input }: ComponentProps<'input'> & { hint?: string },
  ): ReactNode =>
    shown.includes(field) && (
      <Field label={label} hint={hint} error={errorIn(field)}>
        {(control) => (
          <input
            {...control}
            spellCheck={false}
            value={field === 'token' ? token : form[field]}
            onChange={({ target }) =>
              field === 'token' ? onToken(target.value) : onChange({ [field]: target.value })
            }
            {...input}
          />
        )}
      </Field>
    );

  return (
    <>
      {' '}
      <div className="row">
        <Segments
          label="Tracker"
          value={form.kind}
          options={{ github: 'GitHub', jira: 'Jira' }}
          onChange={(kind) => onChange({ kind })}
        />
      </div>
      <div className={styles.pairs}>
        {text('repository', 'Repository', { placeholder: 'owner/name' })}
        {text('apiUrl', 'API address', { placeholder: 'https://HOST/api/v3' })}
        {text('url', 'Site', { placeholder: 'https://acme.atlassian.net' })}
        {text('project', 'Project key', { placeholder: 'SHOP' })}
        {shown.includes('auth') && (
          <Field label="Sign-in" error={errorIn('auth')}>
            {(control) => (
              <select
                {...control}
                value={form.auth}
                onChange={({ target }) => onChange({ auth: target.value as JiraAuth })}
              >
                <option value="cloud">Cloud, classic API token</option>
                <option value="scoped">Cloud, scoped API token</option>
                <option value="pat">Data Center, access token</option>
              </select>
            )}
          </Field>
        )}
        {text('email', 'Email', { placeholder: 'you@example.com' })}
      </div>
      {text('jql', 'JQL filter (optional)', { placeholder: 'component = Checkout' })}
      {form.kind === 'jira' && <IssueTypeFields form={form} onChange={onChange} getError={errorIn} />}
      <div className={styles.source}>
        <span>Token from</span>
        <Segments
          label="Token from"
          value={form.tokenFrom}
          options={form.kind === 'github' ? { usual: 'GitHub CLI', ...SOURCES } : SOURCES}
          onChange={(tokenFrom) => onChange({ tokenFrom })}
        />
      </div>
      {form.tokenFrom === 'usual' && (
        <p className="faint">
          The account that gh is signed in to, unless GH_TOKEN or GH_ENTERPRISE_TOKEN is set.
        </p>
      )}
      {noKeyring && <Callout tone="warning" problem={noKeyring} />}
      {text('token', 'Token', {
        type: 'password',
        placeholder: hasStoredToken ? 'Leave empty to keep the stored one' : undefined,
        hint: WHERE_TO_GET[form.kind === 'github' ? 'github' : form.auth],
      })}
      {text('tokenEnv', 'Variable name', {
        placeholder: form.kind === 'jira' ? JIRA_TOKEN_VARIABLE : 'WORK_GITHUB_TOKEN',
        hint: 'Set it before you start Rolecall. Agents do not inherit it.',
      })}
      {text('tokenCommand', 'Shell command', {
        placeholder: `pass show work/${form.kind}`,
        hint: 'It runs in your home folder, and the first line it prints is the token.',
      })}
      {error && !shown.includes(wrong ?? '') && <Callout problem={error} />}
    </>
  );
}
