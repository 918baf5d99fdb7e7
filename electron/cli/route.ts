import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { keyLabel } from '../../shared/issue.ts';
import { findRouteError } from '../../shared/persona.ts';
import { Problem, problemText } from '../../shared/problem.ts';
import type { Opinion, Route } from '../../shared/routing.ts';
import { parseIssueLine } from '../issues/issue-line.ts';
import { action, subcommand } from './command.ts';
import { addLearningCommands } from './learning.ts';
import { terminalOnlooker } from './terminal/onlooker.ts';
import { note, print } from './terminal/output.ts';

type Shown = Route & { secondOpinion?: Opinion | null };

function routeText({ persona, reason, close, ranking: [, second], secondOpinion: opinion }: Shown): string {
  const line = `${persona}\t${reason}${close && second ? ` A close call; next is ${second.persona}.` : ''}`;
  return opinion ? `${line}\n${opinion.persona}\tSecond opinion: ${opinion.reason}` : line;
}

/** Adds `route` and `learning`. */
export function addRouteCommand(program: Command): void {
  subcommand(
    program,
    'route [keys...]',
    'say which persona an issue gets; with no key, read JSON Lines of {title, body, labels} from standard input',
  )
    .option('--second-opinion', 'also ask the agent, and print its answer without applying it')
    .action(
      action<{ secondOpinion?: boolean }>(async ({ services, args: keys, options, project, projectId }) => {
        const here = await projectId();
        const { problems } = await services.personas.list(here);
        const unreported = [...problems];
        const show = (route: Shown, where: string): void => {
          const loadError = findRouteError(problems, route);
          if (loadError) throw Problem.from(loadError);
          for (const problem of unreported.splice(0)) note(problemText(problem));
          if (route.warning) note(`${where}: ${route.warning}`);
          print(options, route, routeText);
        };

        if (keys.length > 0) {
          const { id } = await project();
          const onlooker = options.secondOpinion ? terminalOnlooker() : undefined;
          for (const text of keys) {
            const { key, route } = await services.issues.get(id, text);
            show(
              { ...route, secondOpinion: onlooker && (await services.opinions.ask(id, key, onlooker)) },
              keyLabel(key),
            );
          }
          return;
        }
        if (options.secondOpinion) throw new Problem('A second opinion needs an issue.', 'Give its key.');
        if (process.stdin.isTTY)
          throw new Problem('There is nothing to route.', 'Give an issue’s key, or pipe in JSON Lines.');
        const route = await services.issues.router(here);
        // A bad line ends the command, since skipping it would pair later answers with the wrong issues.
        for (const [index, line] of (await text(process.stdin)).split('\n').entries())
          if (line.trim()) show(route(parseIssueLine(line, index + 1)), `Line ${index + 1}`);
      }),
    );

  addLearningCommands(program);
}
