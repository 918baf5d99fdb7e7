import { randomBytes, randomUUID } from 'node:crypto';
import type { AgentUsed, LaunchConfig } from '../../../shared/agent.ts';
import { counted } from '../../../shared/counted.ts';
import { blockedBy, type Issue, type IssueDetails } from '../../../shared/issue.ts';
import type { Persona } from '../../../shared/persona.ts';
import { Problem, problemText, report } from '../../../shared/problem.ts';
import type { PermissionMode, Prompt, Run, RunRequest } from '../../../shared/run.ts';
import { CODE } from '../../../shared/stage.ts';
import type { Candidate } from '../../agents/agents.ts';
import { readInstructions } from '../../agents/instructions.ts';
import type { Ready } from '../../agents/lineup.ts';
import { checkDisplay } from '../../displays/display.ts';
import { type Branches, listBranches } from '../../git/branches.ts';
import { head } from '../../git/head.ts';
import { voiceOf } from '../../personas/applying/voice.ts';
import { blockedWarning, hiddenInIssue, hiddenWarning } from '../../personas/applying/warnings.ts';
import { together } from '../../processes/together.ts';
import { findBase } from '../workplace/base.ts';
import { codingCandidates, codingLineup, codingPersona } from './casting.ts';
import { assertDirectoryInBase } from './directory.ts';
import { serverWarnings } from './expected-servers.ts';
import type { RunParts } from '../parts.ts';
import { buildPrompt, type PromptParts } from './prompt.ts';
import type { Launch } from '../store.ts';

const MOST_ISSUE_IMAGES = 10;

export interface Preview {
  issue: Pick<Issue, 'id' | 'key' | 'title' | 'body' | 'labels'>;
  persona: Persona;
  agent: AgentUsed;
  config: LaunchConfig;
  prompt: Prompt;
  /** What the user should know about this start. */
  warnings: string[];
  /** Those of the warnings that tell of blocked text. */
  blocked: string[];
}

/** Stores the issue's screenshots as attachments, and returns the name of each under its title. */
async function attachImages(
  { issues, attachments }: RunParts,
  { projectId, key }: RunRequest,
  images: IssueDetails['images'],
  warnings: string[],
): Promise<[string, string][]> {
  const attached = await Promise.allSettled(
    images
      .slice(0, MOST_ISSUE_IMAGES)
      .map(async ({ url, name }): Promise<[string, string]> => [
        name,
        await attachments.add(await issues.image(projectId, key, url, { optional: true })),
      ]),
  );
  const found = attached.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  if (found.length < images.length)
    warnings.push(`The agent gets ${found.length} of the issue’s ${counted(images.length, 'image')}.`);
  return found;
}

/** The issue that a request is about, with its comments and links. */
export async function subjectOf(
  parts: RunParts,
  request: RunRequest,
  warnings: string[],
): Promise<Pick<Preview, 'issue'> & { details: IssueDetails | null }> {
  const { planned, key } = request;
  if (planned?.issueId) return { issue: { ...planned, id: planned.issueId, key }, details: null };
  const stored = await parts.issues.loadDetails(request.projectId, key, (warning) => warnings.push(warning));
  // Under an epic, the blockers that count are merged already, though their issues are still open.
  const details = stored && request.partOf ? { ...stored, blockers: [] } : stored;
  return { issue: { ...(await parts.issues.get(request.projectId, key)), ...planned }, details };
}

type Cast = Pick<Ready<Persona>, 'agent' | 'config' | 'persona' | 'used'>;

/** What one config's agent is told for a request. */
export async function promptFor(
  parts: RunParts,
  request: RunRequest,
  { agent, config, persona, used }: Cast,
  { branches, ...soFar }: Pick<PromptParts, 'reports' | 'said'> & { branches?: Promise<Branches> } = {},
): Promise<Preview> {
  const warnings: string[] = [];
  const [{ issue, details }, instructions] = await together([
    subjectOf(parts, request, warnings),
    Promise.all([parts.projects.checkout(request.projectId), branches]).then(([checkout, known]) =>
      readInstructions(checkout, agent.instructionFiles, {
        directory: config.folder,
        commit: known?.local.get(known.current ?? ''),
      }),
    ),
  ]);
  const blocked = details && blockedBy(details);
  if (blocked) warnings.push(blocked);
  const voice = await voiceOf(parts, persona, request);
  const blockedWarnings = voice.blocked.map(blockedWarning);
  warnings.push(...blockedWarnings, ...hiddenWarning(hiddenInIssue(issue, details)));
  const prompt = buildPrompt({
    ...soFar,
    ...voice,
    standing: config.systemPrompt,
    personaLine: config.persona,
    issue,
    details,
    issueImages: await attachImages(parts, request, details?.images ?? [], warnings),
    briefing: request.briefing,
    notes: request.notes ?? '',
    noteImages: request.images ?? [],
    instructions,
  });
  return { issue, persona, agent: used, config, prompt, warnings, blocked: blockedWarnings };
}

/** Picks the config and the persona, and builds their prompt. It throws if no config can start, for any stage. */
async function cast(parts: RunParts, request: RunRequest, branches?: Promise<Branches>): Promise<Preview> {
  const takeovers: string[] = [];
  const ready = await (await codingLineup(parts, request, (text) => takeovers.push(text))).first();
  const stages = (await parts.pipelines.get(request.projectId)).stages.filter(({ name }) => name !== CODE);
  const stageCaveats =
    stages.length > 0
      ? await (await import('../../stages/casting.ts')).checkStages(parts, request, stages)
      : [];
  const told = await promptFor(parts, request, ready, { branches });
  return {
    ...told,
    warnings: [
      ...takeovers,
      ...new Set([...ready.caveats, ...stageCaveats]),
      ...(await serverWarnings(parts, request, ready)),
      ...told.warnings,
    ],
  };
}

/** Works out who would take the issue and what they would be told. It starts nothing, so it needs no agent installed. */
export function preview(parts: RunParts, request: RunRequest): Promise<Preview> {
  return cast(parts, request).catch(async (error: unknown) => {
    const [first] = (await codingCandidates(parts, request)) as [Candidate];
    const [agent, persona] = [
      await parts.agents.open(first.config),
      await codingPersona(parts, request, first),
    ];
    const told = await promptFor(parts, request, { ...first, agent, persona });
    return { ...told, warnings: [problemText(report(error)), ...told.warnings] };
  });
}

/** Throws if the persona could not work under these permissions on this machine. */
export async function checkPersona(
  persona: Persona,
  permissions: PermissionMode,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  if (permissions === 'sandboxed' && persona.executionMode === 'ephemeral-gui')
    throw new Problem(
      `The sandbox blocks the private display that ${persona.role} works on.`,
      'Choose other permissions, or another persona.',
    );
  await checkDisplay(persona.executionMode, env);
}

/** Checks all that can be checked before anything is made, and describes the run to be. */
export async function draftRun(
  parts: RunParts,
  request: RunRequest,
): Promise<{ run: Run; launch: Launch; warnings: string[]; branches: Branches }> {
  const { projects, settings } = parts;
  const checkout = await projects.checkout(request.projectId);
  // Where it is no repository, this gives the clearer message.
  const listed = listBranches(checkout).catch((error: unknown) =>
    head(checkout).then(() => Promise.reject(error as Error)),
  );
  const [branches, { issue, persona, agent, config, prompt, warnings }, { baseBranch }] = await together([
    listed,
    cast(parts, request, listed),
    settings.project(request.projectId),
  ]);
  const base = request.from ?? (await findBase(checkout, branches, request.base || baseBranch));
  if (request.directory) await assertDirectoryInBase(checkout, base, request.directory);
  const permissions = request.permissions ?? 'ask';
  await checkPersona(persona, permissions, checkout.env);

  const run: Run = {
    id: randomBytes(4).toString('hex'),
    projectId: request.projectId,
    issue: {
      id: issue.id,
      key: issue.key,
      title: issue.title,
      ...(request.planned?.issueId && { untracked: true }),
    },
    epic: null,
    partOf: request.partOf?.runId ?? null,
    persona: persona.slug,
    agent,
    stage: null,
    executionMode: persona.executionMode,
    permissions,
    status: 'queued',
    outcome: null,
    base,
    ...(request.directory && { directory: request.directory }),
    branch: null,
    worktree: null,
    copiedFiles: [],
    privateDisplay: null,
    delivery: null,
    borrowedDisplay: null,
    screenshotAt: null,
    createdAt: Date.now(),
    statusAt: Date.now(),
    workedMs: 0,
    workingSince: null,
    costUsd: null,
    tokens: 0,
  };
  return {
    run,
    warnings,
    branches,
    launch: {
      request,
      config,
      prompt,
      access: persona.access,
      outdated: false,
      reports: {},
      handedOver: false,
      starts: [],
      marker: randomUUID(),
      worktree: 'none',
      conversation: null,
      earlierCostUsd: 0,
      inherited: request.partOf?.inherits ?? false,
    },
  };
}
