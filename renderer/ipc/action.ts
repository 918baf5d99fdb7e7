import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ChannelName, Input, Reply } from '../../shared/ipc/contract.ts';
import type { Problem } from '../../shared/problem.ts';
import { toastProblem } from '../ui/toasts.ts';
import { request } from './request.ts';

export interface ActionOptions<Name extends ChannelName> {
  onDone?: (reply: Reply<Name>, input: Input<Name>) => void;
  /** The caller shows `error` itself, so a failure raises no toast. */
  inlineError?: boolean;
}

/** A request that the user sets off, with its pending state. */
export function useAction<Name extends ChannelName>(
  name: Name,
  { onDone, inlineError }: ActionOptions<Name> = {},
): UseMutationResult<Reply<Name>, Problem, Input<Name>> {
  return useMutation<Reply<Name>, Problem, Input<Name>>({
    mutationFn: (input) => request(name, input),
    onSuccess: (reply, input) => onDone?.(reply, input),
    onError: inlineError ? undefined : toastProblem,
  });
}
