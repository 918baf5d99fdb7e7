import type { Bridge, ChannelName, Input, Reply } from '../../shared/ipc/contract.ts';
import { Problem } from '../../shared/problem.ts';

declare global {
  interface Window {
    rolecall: Bridge;
  }
}

/** Asks the main process, and throws a `Problem` if that fails. */
export async function request<Name extends ChannelName>(
  name: Name,
  input: Input<Name>,
): Promise<Reply<Name>> {
  const outcome = await window.rolecall.request(name, input);
  if ('problem' in outcome) throw Problem.from(outcome.problem);
  return outcome.value as Reply<Name>;
}
