import { deliveredText } from '../../../shared/delivery.ts';
import { useAction } from '../../ipc/action.ts';
import { toast } from '../../ui/toasts.ts';
import { choose } from './store.ts';

export type Deliver = ReturnType<typeof useAction<'delivery.deliver'>>;

/** Delivers a run and says what came of it. The caller shows a failure. */
export function useDeliver(onDone: () => void): Deliver {
  return useAction('delivery.deliver', {
    inlineError: true,
    onDone(delivered, { runId }) {
      const fix = delivered.warnings.join(' ') || undefined;
      toast({ message: deliveredText(delivered), fix, tone: fix ? 'warning' : 'success' });
      choose(runId, { title: undefined, body: undefined });
      onDone();
    },
  });
}
