import {
  type Delivered,
  type DeliveryPlan,
  type DeliveryRequest,
  type FeedbackItem,
  type PullRequestStatus,
  type Update,
  updateText,
} from '../../shared/delivery.ts';
import { Problem } from '../../shared/problem.ts';
import { isLive, type Run } from '../../shared/run.ts';
import { abortMerge } from '../git/merge.ts';
import type { Hold } from '../runs/holds.ts';
import type { Audience } from '../runs/parts.ts';
import type { Runs } from '../runs/runs.ts';
import { worktreeOf } from '../runs/workplace/workplace.ts';
import type { GitHubClient } from '../trackers/github/client.ts';
import { followRenames } from '../worktrees/follow-renames.ts';
import { holding } from '../worktrees/hold.ts';
import { deliverRun } from './deliver.ts';
import { buildFeedbackItems, feedbackMessage, readPullRequest } from './feedback.ts';
import { clientFor } from './forge.ts';
import { type DeliveryParts, planDelivery, usualHooks } from './plan.ts';
import { settleRebase } from './rebase-record.ts';
import { resolveRoute } from './route.ts';
import { conflictMessage, updateBranch } from './update.ts';
import { checkEnded, reconcile } from './work.ts';

/** Sets the run going again, before whoever is there to follow it. */
export type HandOver = (audience: Audience, allow?: string[]) => Promise<Run>;

/** Takes runs' work to the remote, and brings back what happens there. Nothing here happens unasked. */
export class Deliveries {
  readonly #parts: DeliveryParts;
  readonly #runs: Runs;

  constructor(parts: DeliveryParts, runs: Runs) {
    this.#parts = parts;
    this.#runs = runs;
  }

  async plan(runId: string): Promise<DeliveryPlan> {
    await followRenames(this.#parts, runId);
    // The user may have worked in the worktree by hand.
    if (!isLive((await this.#runs.get(runId)).status) && !this.#parts.store.holds.on(runId))
      await reconcile(this.#parts, runId);
    return (await planDelivery(this.#parts, this.#parts.store.get(runId))).plan;
  }

  deliver(runId: string, request: DeliveryRequest = {}): Promise<Delivered> {
    return this.#change(runId, 'being delivered', request.hooks, (run, hooks) =>
      deliverRun(this.#parts, run, { ...request, hooks }),
    );
  }

  /** Takes in a base that has moved, or moves the branch to another `base`. The caller must call any `handOver`, which runs the checks or gives the agent a conflict. */
  update(
    runId: string,
    options: { hooks?: boolean; base?: string } = {},
  ): Promise<Update & { handOver?: HandOver }> {
    return this.#change(runId, 'being updated', options.hooks, async (_run, hooks) => {
      const update = await updateBranch(this.#parts, runId, { hooks, requestedBase: options.base?.trim() });
      if (update.state === 'merged' || update.base)
        this.#parts.transcripts.write(runId, { type: 'note', text: updateText(update) });
      if (update.checking)
        return { ...update, handOver: (audience, allow) => this.#runs.resume(runId, { allow }, audience) };
      if (update.state !== 'conflict') return update;
      const handOver: HandOver = (audience, allow) =>
        this.#runs
          .resume(runId, { text: conflictMessage(update), allow }, audience)
          .catch(async (error: unknown) => {
            // With no agent to finish it, the merge must not stay behind a run that looks ready.
            if (!update.markers) await abortMerge(await worktreeOf(this.#parts, runId));
            await reconcile(this.#parts, runId);
            throw error;
          });
      return { ...update, handOver };
    });
  }

  /** Asks GitHub how the run's pull request stands. */
  async status(runId: string): Promise<PullRequestStatus> {
    const { store } = this.#parts;
    const { status } = await readPullRequest(...(await this.#pullRequest(runId)));
    const delivery = store.get(runId).delivery!;
    const known = delivery.pullRequest;
    if (known?.number === status.number && known.state !== status.state)
      store.update(runId, { delivery: { ...delivery, pullRequest: { ...known, state: status.state } } });
    return status;
  }

  /** The comments and failed checks that the agent has not been given. */
  async listFeedback(runId: string): Promise<FeedbackItem[]> {
    const [client, number] = await this.#pullRequest(runId);
    const { feedback } = await readPullRequest(client, number);
    const sentIds = new Set(this.#parts.store.get(runId).delivery!.sentFeedback);
    return buildFeedbackItems(
      client,
      feedback.filter(({ id }) => !sentIds.has(id)),
    );
  }

  /**
   * Prepares new feedback for the agent: the items with the keys in `include` and, unless `onlyIncluded`
   * is set, every item that is not withheld. They count as given after `handOver`.
   */
  async feedback(
    runId: string,
    { include = [], onlyIncluded = false }: { include?: string[]; onlyIncluded?: boolean } = {},
  ): Promise<{ count: number; sent?: FeedbackItem[]; withheld?: FeedbackItem[]; handOver?: HandOver }> {
    const { store } = this.#parts;
    const items = await this.listFeedback(runId);
    const unknownKey = include.find((key) => !items.some((item) => item.key === key));
    if (unknownKey !== undefined)
      throw new Problem(
        `Nothing was sent: no new feedback has the key ${unknownKey}. It may have been edited, deleted or sent since it was shown.`,
        'Read the feedback again, then select it.',
      );
    const isSelected = (item: FeedbackItem): boolean =>
      include.includes(item.key) || (!onlyIncluded && !item.withheld);
    const { text, sent } = feedbackMessage(items.filter(isSelected));
    const withheldItems = items.filter((item) => item.withheld && !isSelected(item));
    const withheld = withheldItems.length > 0 ? withheldItems : undefined;
    if (sent.length === 0) return { count: 0, withheld };
    const handOver: HandOver = async (audience, allow) => {
      await this.#runs.resume(runId, { text, allow }, audience);
      const delivery = store.get(runId).delivery!;
      return store.update(runId, {
        delivery: { ...delivery, sentFeedback: [...delivery.sentFeedback, ...sent.map(({ id }) => id)] },
      });
    };
    return { count: sent.length, sent, withheld, handOver };
  }

  async #pullRequest(runId: string): Promise<[GitHubClient, number]> {
    const run = await this.#runs.get(runId);
    const { delivery } = run;
    if (!delivery?.pullRequest) throw new Problem('This run has no pull request.', 'Open one first.');
    const { forge } = await resolveRoute(this.#parts, run);
    if (!forge) throw new Problem('This project is no longer connected to GitHub.', 'Add the tracker again.');
    return [await clientFor(forge, delivery.pullRequest.repository), delivery.pullRequest.number];
  }

  /** Makes one change to an ended run's branch, while no process can resume, clean up or change it. */
  async #change<Result>(
    runId: string,
    activity: Hold['activity'],
    wantsHooks: boolean | undefined,
    change: (run: Run, hooks: boolean) => Promise<Result>,
  ): Promise<Result> {
    await followRenames(this.#parts, runId);
    const run = await this.#runs.get(runId);
    if (run.partOf)
      throw new Problem(
        'This run is a task of an epic, and its work goes out on the epic’s branch.',
        `Use the epic’s run instead: ${run.partOf}`,
      );
    checkEnded(this.#parts, runId);
    if (!run.branch) throw new Problem('This run left no work.', 'Resume it, or retry the issue.');
    const usual = await usualHooks(this.#parts, run);
    if (wantsHooks && usual === null)
      throw new Problem(
        'This repository is not trusted, so its git hooks cannot run.',
        'Trust it in Settings, or go without hooks.',
        'hooks',
      );
    return holding(this.#parts, runId, activity, async () => {
      try {
        // The user may have finished or aborted a rebase by hand.
        await settleRebase(this.#parts, runId);
        return await change(this.#parts.store.get(runId), wantsHooks ?? usual ?? false);
      } finally {
        // Its failure would hide the change's own, and the next look at the run repeats it.
        await reconcile(this.#parts, runId).catch(() => {});
      }
    });
  }
}
