import type { Idea, Proposal } from '../../../shared/drafting.ts';
import { keyLabel } from '../../../shared/issue.ts';
import { Problem } from '../../../shared/problem.ts';
import { differences, revised } from '../../../shared/revision.ts';
import { homeOf } from '../../../shared/tracker.ts';
import { Connections } from '../../issues/connections.ts';
import { consult, type Onlooker } from '../../agents/consult.ts';
import { jsonSchema } from '../../agents/json-schema.ts';
import { issueText } from '../../runs/start/prompt.ts';
import type { DraftingParts } from './drafting.ts';
import { describedMessage, epicMessage, plannerPrompt, revisionMessage } from './prompt.ts';
import { planAnswer, revisionAnswer } from './schemas.ts';

/** The questions themselves are shown, so the tool that asks them is no news. */
const withoutAsking = (onlooker: Onlooker): Onlooker => ({
  ...onlooker,
  onProgress(line) {
    if (!line.startsWith('AskUserQuestion')) onlooker.onProgress?.(line);
  },
});

async function systemPromptFor({ applying, personas }: DraftingParts, projectId: number): Promise<string> {
  await personas.assertAllLoaded(projectId);
  return plannerPrompt(await applying.allApplied((await personas.list(projectId)).personas));
}

async function subjectOf(
  { issues, database, projects }: DraftingParts,
  projectId: number,
  idea: Idea,
  onWarning: (warning: string) => void,
): Promise<{ message: string; epicKey?: string; epicHome?: string }> {
  if ('describe' in idea) {
    if (!idea.describe.trim())
      throw new Problem(
        'There is nothing to plan.',
        'Describe the feature in a sentence or more.',
        'describe',
      );
    return { message: describedMessage(idea.describe) };
  }
  const issue = await issues.fresh(projectId, idea.epicKey, onWarning);
  const details = await issues.details(projectId, issue.key);
  const children = (details?.children ?? []).map(
    ({ key, title, state }) => `Existing child: ${keyLabel(key)} ${title} (${state})`,
  );
  return {
    message: epicMessage([issueText({ issue, details, issueImages: [] }), ...children].join('\n')),
    epicKey: issue.key,
    epicHome: issue.local
      ? 'local'
      : homeOf((await new Connections(database, projects).active(projectId)).connection),
  };
}

/** Has the agent plan an idea, and stores the plan. */
export async function draftPlan(
  parts: DraftingParts,
  projectId: number,
  idea: Idea,
  onlooker: Onlooker,
): Promise<{ planId: string; warnings: string[] }> {
  const cacheWarnings: string[] = [];
  const { message, ...origin } = await subjectOf(parts, projectId, idea, (warning) =>
    cacheWarnings.push(warning),
  );
  const { content, warnings } = await consult(parts, {
    ...withoutAsking(onlooker),
    projectId,
    systemPrompt: await systemPromptFor(parts, projectId),
    message,
    schema: jsonSchema(planAnswer),
    read: (answer) => parts.plans.read(projectId, planAnswer.parse(answer)),
  });
  return {
    planId: (await parts.plans.create(projectId, content, origin)).id,
    warnings: [...cacheWarnings, ...warnings],
  };
}

/** Has the agent apply an instruction to a plan. Nothing is stored. */
export async function proposeRevision(
  parts: DraftingParts,
  planId: string,
  instruction: string,
  onlooker: Onlooker,
): Promise<Proposal> {
  if (!instruction.trim())
    throw new Problem('There is no instruction.', 'Say what should change.', 'instruction');
  const { projectId, ...sent } = await parts.plans.get(planId);
  return consult(parts, {
    ...withoutAsking(onlooker),
    projectId,
    systemPrompt: await systemPromptFor(parts, projectId),
    message: revisionMessage(sent, instruction),
    schema: jsonSchema(revisionAnswer),
    async read(answer) {
      // Read again, so that edits made while the agent worked are kept too.
      const plan = await parts.plans.get(planId);
      const { content } = await parts.plans.read(projectId, revised(plan, revisionAnswer.parse(answer)));
      return { content, differences: differences(plan, content), version: plan.version };
    },
  });
}
