import { problemText, report } from '../../../shared/problem.ts';
import { isLive, type Run, standingOf } from '../../../shared/run.ts';
import { type PlacedEntry, requestLabel } from '../../../shared/transcript.ts';
import type { Audience } from '../../runs/parts.ts';
import { type Call, onStopSignal } from '../command.ts';
import { answerAtTerminal, atTerminal } from './ask.ts';
import { endLine, entryText } from './entry-text.ts';
import { note, print } from './output.ts';

const RULE_STORED_MS = 1_000;

/** The fields that scripts read, ahead of the rest of the run. */
export function runJson({ id, status, persona, branch, worktree, ...rest }: Run): object {
  return { runId: id, status, persona, branch, worktree, key: rest.issue.key, ...rest };
}

export function whereText({ id, branch, worktree, login }: Run): string {
  return [
    `Run       ${id}`,
    ...(branch ? [`Branch    ${branch}`] : []),
    ...(worktree ? [`Worktree  ${worktree}`] : []),
    ...(login ? [`Billed to ${login}`] : []),
  ].join('\n');
}

/** The question with which the run's agent ended, and the command that answers it. */
export const formatQuestion = ({ id, question }: Run): string =>
  `The agent asks: ${question}\nAnswer with: rolecall runs resume ${id} --message "…"`;

/** Starts a run, prints it as it goes, asks at the terminal if there is one, and returns the exit code. */
export async function follow(
  { services: { runs, changes }, options }: Call<object>,
  start: (audience: Audience) => Promise<Run>,
): Promise<number> {
  const prompts = new Map<string, AbortController>();
  let asking: Promise<unknown> = Promise.resolve();
  let followed: string | undefined;

  const onEntry = (entry: PlacedEntry, runId: string): void => {
    // An epic's own entries come first. Of its tasks' runs, a person is shown only the requests.
    const own = (followed ??= runId) === runId;
    if (entry.type === 'note' && own) note(entry.text);
    // Why a run fell short is told once, on standard error, when it is over.
    if (!options.json && own && entry.type === 'end' && entry.status !== 'succeeded')
      return print(options, entry, () => endLine(entry));
    const turnOver = entry.type === 'request' && entry.request.kind === 'turn' && entry.answer;
    if (
      options.json ||
      (entry.type === 'request' && !turnOver) ||
      (own && entry.type !== 'note' && !turnOver)
    )
      print(
        options,
        { ...entry, runId },
        () => `${own ? '' : `[run ${runId}] `}${entryText(entry, { following: true })}`,
      );
    if (entry.type !== 'request') return;
    if (options.json && entry.answer?.decision === 'unattended')
      note(`Denied, as nobody is there to ask: ${requestLabel(entry.request)}`);
    const place = `${runId} ${entry.seq}`;
    // It may have been answered in the app.
    if (entry.answer) return prompts.get(place)?.abort();
    const { signal } = prompts.set(place, new AbortController()).get(place)!;
    asking = asking
      .then(async () => {
        signal.throwIfAborted();
        if (options.json || !own) note(requestLabel(entry.request));
        const given = await answerAtTerminal(runs, runId, entry, signal);
        // The new rule may settle the requests that are next in line.
        if (typeof given !== 'string' && given.decision === 'always')
          await changes.next(['settings'], RULE_STORED_MS);
      })
      .catch((error: unknown) => signal.aborted || note(problemText(report(error))));
  };

  const audience: Audience = { attended: atTerminal(), onEntry };
  const started = start(audience);
  onStopSignal(() => void started.then(({ id }) => runs.stop(id)).catch(() => {}));
  const { id, persona, epic } = await started;
  note(epic ? `Run ${id} leads the epic.` : `Run ${id}, as ${persona}.`);
  const run = await runs.ended(id);
  for (const prompt of prompts.values()) prompt.abort();
  if (run.status !== 'succeeded' && run.outcome) note(problemText(run.outcome));
  if (standingOf(run) === 'question') note(formatQuestion(run));
  print(options, runJson(run), () => whereText(run));
  return run.status === 'succeeded' ? 0 : 1;
}

/** Tells a run something. An ended run is followed as it goes on; a live one stays with its own process. */
export async function followUnlessLive(
  call: Call<object>,
  { id, status }: Pick<Run, 'id' | 'status'>,
  tell: (audience: Audience) => Promise<Run>,
): Promise<number> {
  if (!isLive(status)) return follow(call, tell);
  const run = await tell({ attended: false });
  // It may have ended in between, and then it is this process that carries it on.
  if (call.services.runs.ownCount > 0) await call.services.runs.ended(id);
  print(call.options, runJson(run), () => `Run ${id} is live, and has been told.`);
  return 0;
}
