import { counted } from '../../../shared/counted.ts';
import type { BackgroundTask } from '../../agents/agent.ts';

const MAX_DESCRIPTION_LENGTH = 120;

interface BackgroundWaitOptions {
  timeoutMinutes: number;
  writeNote: (text: string) => void;
  /** `message` names the tasks that are still running, and is undefined if none is. */
  onTimeout: (message: string | undefined) => void;
}

/** Tracks an agent's background tasks, and limits how long an idle agent waits for them. */
export class BackgroundWait {
  tasks: BackgroundTask[] = [];
  readonly #options: BackgroundWaitOptions;
  #timer?: NodeJS.Timeout;

  constructor(options: BackgroundWaitOptions) {
    this.#options = options;
  }

  get isActive(): boolean {
    return this.#timer !== undefined;
  }

  /** Starts the timeout if a task is running. Returns whether the run must wait. */
  start(): boolean {
    if (this.tasks.length === 0) return false;
    if (this.isActive) return true;
    const { timeoutMinutes, writeNote, onTimeout } = this.#options;
    const duration = counted(timeoutMinutes, 'minute');
    writeNote(`Waiting up to ${duration} for ${this.#formatTasks()}`);
    this.#timer = setTimeout(
      () =>
        onTimeout(
          this.tasks.length > 0 ? `After ${duration}, Rolecall stopped ${this.#formatTasks()}` : undefined,
        ),
      timeoutMinutes * 60_000,
    );
    return true;
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #formatTasks(): string {
    const descriptions = this.tasks.map(
      ({ description }) => `“${description.slice(0, MAX_DESCRIPTION_LENGTH)}”`,
    );
    return `${counted(this.tasks.length, 'background task')}: ${descriptions.join(', ')}.`;
  }
}
