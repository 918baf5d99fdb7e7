const MOST_STEPS = 200;
const PAUSE_MS = 1_500;

/** A keystroke: in which box, and when. */
export interface Typing {
  field: string;
  at: number;
}

/** A value with the steps that led to it and those undone. */
export interface History<Value> {
  past: Value[];
  present: Value;
  future: Value[];
  typing?: Typing;
}

/** Adds a step. Typing in one box without a pause is a single step. */
export function record<Value>(history: History<Value>, present: Value, typing?: Typing): History<Value> {
  if (present === history.present) return history;
  const last = history.typing;
  const goesOn = typing && last?.field === typing.field && typing.at - last.at < PAUSE_MS;
  const past = goesOn ? history.past : [...history.past, history.present].slice(-MOST_STEPS);
  return { past, present, future: [], typing };
}

/** Goes one step back, if there is one. */
export function undo<Value>(history: History<Value>): History<Value> {
  const { past, present, future } = history;
  return past.length
    ? { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] }
    : history;
}

/** Takes the last undone step again, if there is one. */
export function redo<Value>(history: History<Value>): History<Value> {
  const { past, present, future } = history;
  return future.length ? { past: [...past, present], present: future[0]!, future: future.slice(1) } : history;
}
