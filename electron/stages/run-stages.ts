import { counted } from '../../shared/counted.ts';
import { CODE, type Pipeline, type Stage } from '../../shared/stage.ts';
import type { Ending } from '../runs/outcome.ts';
import type { Job } from '../runs/parts.ts';

/** The stages of one live run on either side of its code. */
export class RunStages {
  readonly #job: Job;
  readonly #before: Stage[];
  readonly #after: Stage[];
  readonly #onStage: () => void;
  #roundsLeft: number;

  constructor(job: Job, { stages, rounds }: Pipeline, onStage: () => void) {
    const code = stages.findIndex(({ name }) => name === CODE);
    this.#job = job;
    [this.#before, this.#after] = [stages.slice(0, code), stages.slice(code + 1)];
    this.#roundsLeft = rounds;
    this.#onStage = onStage;
  }

  /** Gathers the reports that the coder starts with, unless it has started. */
  async beforeCode(): Promise<void> {
    const { store, runId } = this.#job;
    for (const stage of this.#before) {
      const { conversation, handedOver, reports, epic } = store.launch(runId);
      if (conversation || handedOver || epic || Object.hasOwn(reports, stage.name)) continue;
      this.#onStage();
      const report = await (await import('./stages.ts')).reportStage(this.#job, stage);
      store.updateLaunch(runId, { reports: { ...reports, [stage.name]: report }, outdated: true });
    }
  }

  /** Has finished work examined. Findings go back to the coder while rounds are left; after that they stay as comments. */
  async afterCode({ status, outcome }: Ending): Promise<Ending> {
    const told = [outcome.message];
    for (const stage of this.#after) {
      this.#onStage();
      const findings = await this.#job.findingsStage(this.#job, stage);
      told.push(
        findings.count > 0
          ? `The ${stage.name} stage left ${counted(findings.count, 'finding')} as line comments.`
          : `The ${stage.name} stage found nothing.`,
      );
      if (findings.count === 0 || this.#roundsLeft === 0) continue;
      this.#roundsLeft--;
      await findings.handToCoder();
      break;
    }
    return { status, outcome: { ...outcome, message: told.join(' ') } };
  }
}
