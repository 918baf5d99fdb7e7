import { Problem } from '../../../shared/problem.ts';
import { type TrackerInfo, UnexpectedResponseError, Unreachable } from '../tracker.ts';
import { selectBlockerLinkType } from './blocks.ts';
import { Client } from './client.ts';
import { findType, formatTypeNames, listTypesByLevel, TYPE_SETTINGS } from './issue-types.ts';
import { scopeOf } from './jql.ts';
import { accountOf, type Project } from './project.ts';
import { notJira, nullIfAbsent, Refused, refusedWith, SignedOut } from './refusal.ts';

/** Tries the sign-in, the project and the filter in turn, so that a failure names the field at fault. */
export async function check(project: Project, { readOnly = false } = {}): Promise<TrackerInfo> {
  const { client, dialect } = project;
  const scope = scopeOf(project.key, client.connection.jql);
  const user = await client.myself().catch(async (error: unknown) => {
    throw await diagnose(client, error);
  });
  const name = await findProject(project);
  const { issues } = await dialect.search(scope, ['summary']).catch((error) => blameFilter(project, error));
  if (!issues.length) await checkFilter(project);
  const typeSummary = readOnly ? '' : await checkTypeSettings(project);
  const who = `as ${user.displayName ?? accountOf(user)} with the token from ${client.access.credential.source}`;
  return {
    description: `${name} (${project.key}) on ${new URL(project.site).host}, ${who}${typeSummary}`,
    account: accountOf(user),
  };
}

/** Validates the configured types, and describes the type of new tasks. An account that cannot create issues passes. */
async function checkTypeSettings(project: Project): Promise<string> {
  const { connection } = project.client;
  if (connection.blockedByLink) await selectBlockerLinkType(project.client);
  const types = await listTypesByLevel(project).catch((error: unknown) => {
    if (Object.values(TYPE_SETTINGS).some(({ field }) => connection[field])) throw error;
    return null;
  });
  if (!types) return '';
  for (const level of ['epic', 'sub-task'] as const)
    if (connection[TYPE_SETTINGS[level].field]) await findType(project, level, types[level]);
  const taskType = await findType(project, 'standard', types.standard);
  if (taskType) return `. New tasks get the type ${taskType.name}`;
  if (types.standard.length === 0) return '';
  return `. To create tasks, set the task type (--task-type) to one of: ${formatTypeNames(types.standard)}`;
}

/** The project's name, if the account can see it under this key. */
export async function findProject({ client, key, site }: Project): Promise<string> {
  const found = await client
    .ask<{ key: string; name: string }>(`show the project ${key}`, `/project/${encodeURIComponent(key)}`)
    .catch(nullIfAbsent);
  if (!found)
    throw new Problem(
      `${site} has no project ${key} that your account can see.`,
      'Give the project’s key: the letters before the dash in its issues’ keys.',
      'project',
    );
  if (found.key !== key)
    throw new Problem(`The key of ${found.name} is now ${found.key}.`, 'Give that key.', 'project');
  return found.name;
}

/** Explains a refused search. A lost sign-in or project is refused in the same way as a bad filter. */
export async function blameFilter(project: Project, error: unknown): Promise<never> {
  if (!refusedWith(error, 400)) throw error;
  await project.client.myself();
  await findProject(project);
  if (!project.client.connection.jql) throw error;
  throw badFilter(error.reason);
}

/** After an empty search, tells a filter that matches nothing from one that Jira does not understand. */
export async function checkFilter({ client, dialect, key }: Project): Promise<void> {
  const { jql } = client.connection;
  const faults = jql ? await dialect.faultsIn?.(scopeOf(key, jql)) : [];
  if (faults?.length) throw badFilter(faults.join(' '));
}

function badFilter(reason: string): Problem {
  return new Problem(
    `Jira refused the JQL filter: ${reason}`,
    'Try it in Jira’s issue search, then paste it again.',
    'jql',
  );
}

/** Finds out why a sign-in failed by asking the site, without the token, what it is. */
async function diagnose(client: Client, error: unknown): Promise<unknown> {
  if (error instanceof Unreachable && !(error instanceof UnexpectedResponseError))
    return new Unreachable(error.message, error.fix, error.field ?? 'url');
  const { auth, url } = client.connection;
  const info = await client.publicly<{ deploymentType?: string }>('/rest/api/2/serverInfo').catch(() => null);
  const isCloud = info?.deploymentType === 'Cloud';
  if (isCloud && auth === 'pat')
    return new Problem(
      `${url} is Jira Cloud, which has no personal access tokens.`,
      'Choose Jira Cloud, and give your email address and an API token.',
      'auth',
    );
  if (info?.deploymentType && !isCloud && auth !== 'pat')
    return new Problem(
      `${url} is Jira Data Center, not Jira Cloud.`,
      'Choose Data Center, and give a personal access token from your Jira profile.',
      'auth',
    );
  if (isCloud && error instanceof SignedOut && (await worksAsScoped(client)))
    return new Problem(
      'This API token has scopes, so it does not work as a classic one.',
      'Choose the scoped token sign-in.',
      'auth',
    );
  if (refusedWith(error, 403)) return new Problem(error.message, error.fix, client.access.credential.field);
  return error instanceof Refused ? notJira(url) : error;
}

/** The two kinds of token look alike. The gateway is tried only for a site that it is known to serve. */
async function worksAsScoped({ connection, access }: Client): Promise<boolean> {
  const served = connection.gatewayUrl || new URL(connection.url).hostname.endsWith('.atlassian.net');
  if (connection.auth !== 'cloud' || !served) return false;
  return new Client({ ...connection, auth: 'scoped' }, access).myself().then(
    () => true,
    () => false,
  );
}
