import { counted } from '../../../shared/counted.ts';
import { toast } from '../../ui/toasts.ts';
import { openPlan } from '../store.ts';

/** Opens a plan that has just been made, and passes on the warnings about it. */
export function opened(made: { id: string; warnings?: string[] } | null): void {
  if (!made) return;
  openPlan(made.id);
  const [message, ...others] = made.warnings ?? [];
  const fix = others.length > 1 ? `And ${counted(others.length, 'more warning')}.` : others[0];
  if (message) toast({ message, fix, tone: 'warning' });
}
