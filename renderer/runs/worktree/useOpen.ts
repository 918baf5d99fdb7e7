import type { OpenTarget } from '../../../shared/worktree.ts';
import { useAction } from '../../ipc/action.ts';
import { showSettings } from '../../settings/store.ts';
import { toast } from '../../ui/toasts.ts';

/** Gives the props of a button that opens a run's worktree. A missing program comes with a way to set one. */
export function useOpen(runId: string): (target: OpenTarget) => { busy: boolean; onClick: () => void } {
  const open = useAction('worktrees.open', { inlineError: true });
  const action = { label: 'Open Settings', run: () => showSettings('runs') };
  return (target) => ({
    busy: open.isPending && open.variables.target === target,
    onClick: () =>
      open.mutate(
        { runId, target },
        {
          onError: ({ message, fix, field }) =>
            toast({ message, fix, tone: 'danger', ...(field && { action }) }),
        },
      ),
  });
}
