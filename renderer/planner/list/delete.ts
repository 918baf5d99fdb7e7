import { request } from '../../ipc/request.ts';
import { toast, toastProblem } from '../../ui/toasts.ts';
import { openPlan } from '../store.ts';

/** Deletes a plan, and offers to bring it back. */
export async function deletePlan(planId: string, title: string): Promise<void> {
  const undo = (): void =>
    void request('plans.restore', { planId }).then(() => openPlan(planId), toastProblem);
  await request('plans.delete', { planId }).then(() => {
    openPlan(null);
    toast({ message: `Deleted “${title || 'Untitled plan'}”.`, action: { label: 'Undo', run: undo } });
  }, toastProblem);
}
