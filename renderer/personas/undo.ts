import type { Removal } from '../../shared/persona.ts';
import { request } from '../ipc/request.ts';
import { toast, toastProblem } from '../ui/toasts.ts';
import { setDraft, usePersonaScreen } from './store.ts';

/** Drops the drafts with these keys, and offers to bring back both them and what was removed. */
export function dropWithUndo(message: string, keys: string[], removal?: Removal): void {
  const { selected, drafts: before } = usePersonaScreen.getState();
  const earlier = Object.fromEntries(keys.flatMap((key) => (before[key] ? [[key, before[key]]] : [])));
  for (const key of Object.keys(earlier)) setDraft(key, undefined);
  const undo = async (): Promise<void> => {
    if (removal) await request('personas.undo', { undoId: removal.undoId });
    usePersonaScreen.setState(({ drafts }) => ({ selected, drafts: { ...earlier, ...drafts } }));
  };
  toast({
    message,
    fix: [
      removal?.backup && 'A dated backup is beside agent-personas.json.',
      removal?.kept && `Removed files are in ${removal.kept}`,
    ]
      .filter(Boolean)
      .join(' '),
    action: { label: 'Undo', run: () => void undo().catch(toastProblem) },
  });
}
