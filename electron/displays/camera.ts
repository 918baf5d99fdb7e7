import { setTimeout as sleep } from 'node:timers/promises';
import type { PlacedEntry } from '../../shared/transcript.ts';
import { isBlank, type Picture } from './framebuffer.ts';
import type { Screens } from './screens.ts';

const LOOK_EVERY_MS = 400;
const DRAWING_MS = 50;
const MOVING_EVERY_MS = 10_000;

/** Takes a live run's automatic screenshots. */
export class Camera {
  readonly #screens: Screens;
  readonly #runId: string;
  readonly #onFailure: (error: unknown) => void;
  readonly #runningTools = new Set<number>();
  #timer?: NodeJS.Timeout;
  #work: Promise<void> = Promise.resolve();
  #looks = 0;
  #before?: { stamp: number; blank: boolean };
  #keptAt = 0;
  #off = false;

  /** A failure, such as a full disk, ends the screenshots and not the run. */
  constructor(screens: Screens, runId: string, onFailure: (error: unknown) => void) {
    this.#screens = screens;
    this.#runId = runId;
    this.#onFailure = onFailure;
  }

  /** Hears of each transcript entry, and so of each tool call's start and end. */
  notice(entry: PlacedEntry): void {
    if (entry.type !== 'tool' || this.#off) return;
    if (entry.state === 'running') {
      this.#runningTools.add(entry.seq);
      this.#timer ??= setInterval(() => this.#looks === 0 && this.#look(false), LOOK_EVERY_MS);
      return;
    }
    this.#runningTools.delete(entry.seq);
    if (this.#runningTools.size === 0) this.#stopLooking();
    this.#look(true);
  }

  /** Takes a last look, and resolves once every screenshot is stored. */
  async close(): Promise<void> {
    this.#stopLooking();
    this.#look(true);
    await this.#work;
    this.#off = true;
    this.#stopLooking();
  }

  #stopLooking(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #look(callEnded: boolean): void {
    if (this.#off) return;
    this.#looks++;
    // Read at once, even if an earlier picture is still being stored: the next call may change the screen.
    this.#work = Promise.all([this.#screens.picture(this.#runId), this.#work])
      .then(([picture]) => (picture ? this.#consider(picture, callEnded) : undefined))
      .catch((error: unknown) => {
        if (!this.#off) this.#onFailure(error);
        this.#off = true;
      })
      .finally(() => this.#looks--);
  }

  async #consider(picture: Picture, callEnded: boolean): Promise<void> {
    const { stamp } = picture;
    const before = this.#before;
    const blank = isBlank(picture);
    this.#before = { stamp, blank };
    // An animation must not push out all the rest, so mid-call a screen has to be fresh or at rest.
    const freshOrAtRest = !before || before.blank || before.stamp === stamp;
    if (blank || !(callEnded || freshOrAtRest || Date.now() - this.#keptAt > MOVING_EVERY_MS)) return;
    const kept = await this.#screens.screenshots(this.#runId);
    const isNew = (one: Picture): boolean => kept.every((other) => other.stamp !== one.stamp);
    if (!isNew(picture)) return;
    // A screen that has just changed may be half drawn. A moment later is better, if it still shows something.
    const later = await sleep(DRAWING_MS).then(() => this.#screens.picture(this.#runId));
    const best = later && !isBlank(later) ? later : picture;
    if (!isNew(best)) return;
    this.#keptAt = Date.now();
    await this.#screens.keep(this.#runId, best, { manual: false });
  }
}
