import type { LaunchConfig } from '../../../shared/agent.ts';
import { findLoadError, type Persona, personaCalled } from '../../../shared/persona.ts';
import { Problem } from '../../../shared/problem.ts';
import type { RunRequest } from '../../../shared/run.ts';
import { CODE, wantedFor } from '../../../shared/stage.ts';
import type { Candidate } from '../../agents/agents.ts';
import { type Casting, Lineup } from '../../agents/lineup.ts';
import type { RunParts } from '../parts.ts';

/** The persona that a config names by id, slug or role, if it names one. */
export async function libraryPersona(
  { personas }: Pick<RunParts, 'personas'>,
  { libraryPersona: name }: LaunchConfig,
  { projectId, trust }: { projectId?: number; trust?: boolean },
): Promise<Persona | null> {
  if (!name) return null;
  const list = await personas.list(projectId, trust);
  const found = personaCalled(list.personas, name);
  const loadError = findLoadError(list.problems, found?.slug);
  if (loadError) throw Problem.from(loadError);
  if (!found)
    throw new Problem(
      `The launch config’s library persona, “${name}”, does not exist.`,
      'Choose another in Settings, under Agents.',
      'libraryPersona',
    );
  return found;
}

/** The persona that codes: the one asked for, chosen or labelled; else the config's; else the one that routing gives. */
export async function codingPersona(
  parts: RunParts,
  request: RunRequest,
  { config }: Candidate,
): Promise<Persona> {
  const { personas, issues } = parts;
  if (request.persona) return personas.get(request.persona, request.projectId, request.trust);
  const { route } = await issues.get(request.projectId, request.key);
  const settled = route.source === 'choice' || route.source === 'label';
  const configured = settled ? null : await libraryPersona(parts, config, request);
  if (configured) return configured;
  await personas.assertRouteValid(route, request.projectId, request.trust);
  return personas.get(route.persona, request.projectId, request.trust);
}

/** The configs that may code on a request, in order. */
export async function codingCandidates(
  { pipelines, agents }: RunParts,
  request: RunRequest,
): Promise<Candidate[]> {
  const stage = (await pipelines.get(request.projectId)).stages.find(({ name }) => name === CODE);
  return agents.candidates(wantedFor(stage ?? { name: CODE }, request));
}

/** Lines them up. The config with the id `current` is tried first, as it has the conversation. */
export async function codingLineup(
  parts: RunParts,
  request: RunRequest,
  onTakeover: Casting<Persona>['onTakeover'],
  current?: string,
): Promise<Lineup<Persona>> {
  const candidates = await codingCandidates(parts, request);
  const { maxCostUsd } = await parts.settings.user();
  candidates.sort((one, other) => Number(other.config.id === current) - Number(one.config.id === current));
  return new Lineup(parts, candidates, {
    personaFor: (candidate) => codingPersona(parts, request, candidate),
    needsOf: ({ executionMode, access }) => ({
      access: access === 'full' ? undefined : access,
      sandboxed: request.permissions === 'sandboxed',
      display: executionMode !== 'headless',
      costLimit: maxCostUsd !== null,
    }),
    onTakeover,
  });
}
