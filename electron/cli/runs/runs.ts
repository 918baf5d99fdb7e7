import { type Command, Option } from 'commander';
import { keyLabel } from '../../../shared/issue.ts';
import { spentLabel, standingOf } from '../../../shared/run.ts';
import type { AgentRequest } from '../../../shared/transcript.ts';
import { action, subcommand } from '../command.ts';
import { ALLOW, TRUST } from '../run.ts';
import { answerAtTerminal } from '../terminal/ask.ts';
import { entryText } from '../terminal/entry-text.ts';
import { follow, followUnlessLive, formatQuestion, runJson, whereText } from '../terminal/follow.ts';
import { note, print, table } from '../terminal/output.ts';
import { addCleanCommand } from './clean.ts';
import { addDiffCommand } from './diff.ts';
import { addOpenCommand } from './open.ts';
import { addDeliveryCommands } from './pr.ts';
import { addReviewCommands } from './review.ts';

interface ResumeOptions {
  message?: string;
  persona?: string;
  allow?: string[];
  trust?: boolean;
}

type Decision = 'allow' | 'always' | 'deny';

/** Questions need words unless they are declined, and a pairing turn can only be finished. */
const fits = ({ kind }: AgentRequest, decision: Decision): boolean =>
  kind === 'questions' ? decision === 'deny' : kind !== 'turn' || decision === 'allow';

export function addRunsCommands(program: Command): void {
  const runs = program.command('runs').description('see and steer runs');
  addDeliveryCommands(runs);

  subcommand(runs, 'list', 'list the project’s runs, newest first').action(
    action(async ({ services, options, project }) => {
      const all = await services.runs.list((await project()).id);
      if (all.length === 0 && !options.json) note('No runs yet. Start one with “rolecall run KEY”.');
      print(options, all.map(runJson), () =>
        table(
          all.map((run) => [
            run.id,
            standingOf(run),
            keyLabel(run.issue.key),
            run.persona,
            spentLabel(run, Date.now()),
            run.issue.title,
          ]),
        ),
      );
    }),
  );

  subcommand(runs, 'show <run>', 'print a run and its transcript').action(
    action(async ({ services, options, args }) => {
      const run = await services.runs.get(args[0]!);
      const transcript = await Array.fromAsync(services.transcripts.read(run.id));
      const heading = `${keyLabel(run.issue.key)} ${run.issue.title}\nStatus    ${run.status}\nPersona   ${run.persona}\n${whereText(run)}\n`;
      print(
        options,
        {
          ...runJson(run),
          prompt: await services.runs.prompt(run.id),
          starts: await services.runs.starts(run.id),
          report: services.transcripts.finalReport(run.id),
          transcript,
        },
        () => [heading, ...transcript.map((entry) => entryText(entry, { following: false }))].join('\n'),
      );
    }),
  );

  addDiffCommand(runs);
  addReviewCommands(runs);

  subcommand(runs, 'stop <run>', 'stop a run and all its processes, wherever it was started').action(
    action(async ({ services, options, args }) => {
      const run = await services.runs.stop(args[0]!);
      print(options, runJson(run), () => `Run ${run.id}: ${run.status}.`);
    }),
  );

  subcommand(
    runs,
    'resume <run>',
    'go on with a run in the same conversation, or send a message to a live one',
  )
    .option('--message <text>', 'what to tell the agent')
    .option('--persona <slug>', 'go on under another persona')
    .addOption(ALLOW)
    .addOption(TRUST)
    .action(
      action<ResumeOptions>(async (call) => {
        const { services, args, options } = call;
        const { id, status } = await services.runs.get(args[0]!);
        if (options.persona) await services.runs.switchPersona(id, options.persona);
        const steering = { text: options.message, allow: options.allow, trust: options.trust };
        return followUnlessLive(call, { id, status }, (audience) =>
          services.runs.resume(id, steering, audience),
        );
      }),
    );

  subcommand(
    runs,
    'retry <run>',
    'start the run’s issue again from scratch, keeping the earlier attempt',
  ).action(action((call) => follow(call, (audience) => call.services.runs.retry(call.args[0]!, audience))));

  addOpenCommand(runs);
  addCleanCommand(runs);

  subcommand(runs, 'answer <run>', 'answer what a live run is waiting for')
    .addOption(
      new Option('--with <decision>', 'answer permission requests without being asked').choices([
        'allow',
        'always',
        'deny',
      ]),
    )
    .action(
      action<{ with?: Decision }>(async ({ services, options, args }) => {
        const run = await services.runs.get(args[0]!);
        const { id } = run;
        const waiting = await services.transcripts.waiting(id);
        if (standingOf(run) === 'question') {
          if (options.with === 'deny') await services.runs.dismissQuestion(id);
          note(options.with === 'deny' ? `Dismissed the question of run ${id}.` : formatQuestion(run));
        } else if (waiting.length === 0) note(`Run ${id} is not waiting for anything.`);
        for (const entry of waiting) {
          const answer =
            options.with && fits(entry.request, options.with) ? { decision: options.with } : undefined;
          print(options, { ...entry, answer }, () => entryText({ ...entry, answer }, { following: false }));
          if (answer) await services.runs.answer(id, entry.seq, answer);
          else if (options.with)
            note(`“${options.with}” is no answer to that. Leave out --with, at a terminal.`);
          else if (process.stdin.isTTY)
            await answerAtTerminal(services.runs, id, entry, new AbortController().signal);
        }
      }),
    );
}
