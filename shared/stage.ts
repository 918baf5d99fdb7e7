export const CODE = 'code';

/** The stages that need no instructions. */
export const BUILT_IN_STAGES = ['plan', CODE, 'review'];

/**
 * A step of a run. Every stage but `code` is read-only: one before it reports to the coder, and one
 * after it reviews the diff and returns findings.
 */
export interface Stage {
  name: string;
  /** What a custom stage is to do. For `plan` and `review`, anything to add. */
  instructions?: string;
  /** By default, the run's own. */
  agent?: string;
  /** A slug. By default the config's library persona, or else the Software Architect. */
  persona?: string;
}

/** A project's stages, in order. */
export interface Pipeline {
  stages: Stage[];
  /** How often findings go back to the coder. */
  rounds: number;
}

export const CODE_ALONE: Pipeline = { stages: [{ name: CODE }], rounds: 2 };

/** Who does a stage. The agent and model chosen for a run come first for the code; any other stage's own agent wins. */
export function wantedFor(
  { name: stage, agent: own }: Pick<Stage, 'name' | 'agent'>,
  { agent, model, directory }: { agent?: string; model?: string; directory?: string },
): { stage: string; agent?: string; model?: string; directory?: string } {
  return stage !== CODE && own
    ? { stage, agent: own, directory }
    : { stage, agent: agent || own, model, directory };
}
