import type { routingChannels } from '../../../shared/ipc/routing.ts';
import type { Handlers } from '../ipc.ts';

export const routingHandlers: Handlers<typeof routingChannels> = {
  'routing.learning': ({ projectId }, { issues }) => issues.lessons.get(projectId),
  'routing.changeLearning': ({ projectId, change }, { issues }) => issues.lessons.update(projectId, change),
  'routing.try': ({ projectId, draft, text }, { issues }) => issues.trials.route(projectId, draft, text),
  'routing.moves': ({ projectId, draft }, { issues }) => issues.trials.moves(projectId, draft),
  'routing.secondOpinion': ({ projectId, key }, { opinions }) => opinions.ask(projectId, key),
  'routing.cancelOpinion': ({ projectId, key }, { opinions }) => opinions.cancel(projectId, key),
};
