import { counted } from '../../shared/counted.ts';
import { type Finding, type Subject, SUBJECTS } from '../../shared/finding.ts';
import { Problem, report } from '../../shared/problem.ts';
import type { Project } from '../../shared/project.ts';
import { findXvfb } from '../displays/xvfb.ts';
import { getLoginShellError } from '../processes/environment.ts';
import type { Services } from '../services.ts';
import { findCredential } from '../trackers/credentials.ts';
import { agentFindings } from './agents.ts';
import { examine } from './examine.ts';
import { gitFindings, repositoryFindings } from './git.ts';
import { storageFinding } from './storage.ts';

async function trackerFinding(
  { issues, trackers, environment }: Services,
  { id }: Project,
): Promise<Finding> {
  const active = await trackers.list(id).then(
    (all) => all.find((tracker) => tracker.active)?.connection,
    // The check below fails for the same cause, and tells it.
    () => undefined,
  );
  if (active?.kind === 'local')
    return { name: 'Tracker', level: 'ok', message: 'Local issues, kept on this computer' };
  const found = await examine('Tracker', () => issues.check(id), active && { remedy: 'tracker' });
  if (found.level !== 'ok' || active?.kind !== 'github') return found;
  // Only the usual places may turn out empty without the check failing.
  if (active.keyring ?? active.tokenCommand ?? active.tokenEnv) return found;
  const { token, fix } = await findCredential(active, await environment());
  const message = `There is no token for ${active.repository}. Its issues can be read, but no pull request opened.`;
  return token ? found : { name: 'Tracker', level: 'warning', message, fix, remedy: 'tracker' };
}

async function settingsFindings({ settings }: Services): Promise<Finding[]> {
  // A file that cannot be read is told under Storage.
  const { unknown } = await settings.user().catch(() => ({ unknown: [] }));
  if (unknown.length === 0) return [];
  const message = `Your settings.json has settings that mean nothing to Rolecall: ${unknown.join(', ')}.`;
  return [{ name: 'Settings', level: 'warning', message, fix: 'Correct their names, or remove them.' }];
}

async function countPersonas({ personas }: Services, project?: Project): Promise<string> {
  const { personas: loaded, problems } = await personas.list(project?.id);
  if (problems.length > 0)
    throw new Problem(problems.map(({ message }) => message).join('\n'), problems[0]?.fix);
  return counted(loaded.length, 'persona');
}

/** Checks one of the things that a run depends on. Those that need a project find nothing without one. */
export async function check(subject: Subject, services: Services, project?: Project): Promise<Finding[]> {
  const env = await services.environment();
  switch (subject) {
    case 'git': {
      const shellError = getLoginShellError(env);
      const shellFindings: Finding[] = shellError
        ? [{ name: 'Login shell', level: 'warning', ...shellError }]
        : [];
      return [...shellFindings, ...(await gitFindings(env, project?.path))];
    }
    case 'agents':
      return agentFindings(services.agents, { logins: true });
    case 'display': {
      const message = 'Xvfb is missing. Only personas that work on a private display need it.';
      return [await examine('Xvfb', () => findXvfb(env), { level: 'warning', message })];
    }
    case 'storage':
      return [await storageFinding(services), ...(await settingsFindings(services))];
    case 'personas':
      return [await examine('Personas', () => countPersonas(services, project))];
    case 'repository':
      return project ? repositoryFindings({ path: project.path, env }) : [];
    case 'tracker':
      return project ? [await trackerFinding(services, project)] : [];
  }
}

/** Checks all that a run depends on. */
export async function doctor(services: Services, findProject: () => Promise<Project>): Promise<Finding[]> {
  const noProject: Finding[] = [];
  const project = await findProject().catch(
    (error: unknown) => void noProject.push({ name: 'Repository', level: 'warning', ...report(error) }),
  );
  const findings = await Promise.all(SUBJECTS.map((subject) => check(subject, services, project)));
  return [...findings.flat(), ...noProject];
}
