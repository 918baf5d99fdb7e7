import { onTestFinished, vi } from 'vitest';
import { openRemote } from '../../electron/trackers/open-remote.ts';
import { startFakeGitHub } from '../stand-ins/fake-github.js';
import { startJira } from '../stand-ins/jira.js';
import { setUp } from './vitest.js';

const SERVERS = {
  local: () => null,
  github: () => startFakeGitHub(),
  'github without links': () => startFakeGitHub({ subIssues: false, dependencies: false }),
  cloud: () => startJira({ flavour: 'cloud' }),
  datacenter: () => startJira({ flavour: 'datacenter' }),
};
export const TRACKERS = Object.keys(SERVERS);

const PLAN = {
  epic: { title: 'Wish lists', body: 'Save things for __later__.' },
  tasks: [
    { id: 'a', title: 'Schema', body: '* One\n* Two', persona: 'backend-dev' },
    { id: 'b', title: 'Page', body: '', persona: 'frontend-web-dev', dependsOn: ['a'] },
  ],
};

/** The services on one of `TRACKERS`, with a plan in which task `b` waits for `a`. */
export async function setUpSync(kind) {
  const { machine, services, project } = await setUp();
  const { plans, planSync, issues } = services;
  const server = await SERVERS[kind]();
  await server?.connect(machine, services);
  const tracker = server
    ? await openRemote(server.connection, machine.env)
    : { get: (key) => issues.get(project.id, key), details: (key) => issues.details(project.id, key) };

  async function newPlan(options) {
    const { id } = await plans.create(project.id, PLAN, options);
    return {
      id,
      async edit(change) {
        const { epic, tasks, version } = await plans.get(id);
        const content = { epic, tasks };
        change(content);
        await plans.save(id, content, version);
      },
      /** A task's issue as the tracker has it, with its blockers' keys. */
      async read(taskId) {
        const key = (await planSync.keys(id)).tasks.get(taskId);
        const { blockers } = await tracker.details(key);
        return { ...(await tracker.get(key)), blockers: blockers.map((blocker) => blocker.key) };
      },
    };
  }

  return {
    ...{ machine, planSync, issues, server, newPlan, projectId: project.id },
    ...(await newPlan()),
    /** The writes since the last call. */
    writes: () =>
      (server?.requests.splice(0) ?? []).filter(
        ({ method, url }) => method !== 'GET' && !url.includes('/search'),
      ),
    /** Has the server answer the chosen requests with a 500. It returns what undoes that. */
    failRequest(chosen) {
      server.before = (call) => (chosen(call) ? (server.site ? [500, {}] : { status: 500 }) : undefined);
      return () => (server.before = undefined);
    },
    /** Has the first chosen request reach the server, and its reply not come back. */
    loseReply(chosen) {
      const real = fetch;
      const mend = () => vi.unstubAllGlobals();
      onTestFinished(mend);
      vi.stubGlobal('fetch', async (url, init) => {
        if (!chosen({ method: init.method, url: String(url) })) return real(url, init);
        mend();
        await (await real(url, init)).arrayBuffer();
        throw new TypeError('other side closed');
      });
      return mend;
    },
  };
}
