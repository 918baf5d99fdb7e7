import type { draftingChannels } from '../../../shared/ipc/drafting.ts';
import type { Handlers } from '../ipc.ts';

export const draftingHandlers: Handlers<typeof draftingChannels> = {
  'drafting.plan': ({ name, projectId, idea }, { drafting }) =>
    drafting.begin(name, (onlooker) => drafting.plan(projectId, idea, onlooker)),
  'drafting.revise': ({ name, planId, instruction }, { drafting }) =>
    drafting.begin(name, async (onlooker) => ({
      proposal: await drafting.revise(planId, instruction, onlooker),
    })),
  'drafting.state': ({ name }, { drafting }) => drafting.state(name),
  'drafting.answer': ({ name, answer }, { drafting }) => drafting.answer(name, answer),
  'drafting.dismiss': ({ name }, { drafting }) => drafting.dismiss(name),
};
