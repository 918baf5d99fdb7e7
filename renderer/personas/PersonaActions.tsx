import { Copy, Pencil, RotateCcw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type PersonaReferences, referenceLines } from '../../shared/persona-references.ts';
import { hasOwnSource, type Persona } from '../../shared/persona.ts';
import { useAction } from '../ipc/action.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import type { Row } from './draft.ts';
import { ExportButton } from './importing/ExportButton.tsx';
import { References, RenameDialog } from './RenameDialog.tsx';
import { startDraft } from './store.ts';
import { dropWithUndo } from './undo.ts';

/** What can be done to a saved persona as a whole. */
export function PersonaActions({ row, persona }: { row: Row; persona: Persona }): ReactNode {
  const { slug, role, builtIn, source } = persona;
  const isShared = source.kind === 'repository';
  const [renaming, setRenaming] = useState(false);
  const [asking, setAsking] = useState<PersonaReferences>();
  const reset = useAction('personas.reset', {
    onDone: (removal) =>
      dropWithUndo(isShared ? `Dropped your own changes to ${role}.` : `Reset ${role}.`, [row.key], removal),
  });
  const remove = useAction('personas.delete', {
    onDone: (removal) =>
      dropWithUndo(isShared ? `Deleted the repository’s ${role}.` : `Deleted ${role}.`, [row.key], removal),
  });
  const check = useAction('personas.references', {
    onDone: (references) =>
      isShared || referenceLines(slug, references, 'delete').length > 0
        ? setAsking(references)
        : remove.mutate({ slug }),
  });
  // A copy with the same keywords would take every issue from the original.
  const duplicate = (): void => startDraft({ ...row.form, role: `${row.form.role} Copy`, keywords: '' });
  return (
    <>
      {!builtIn && <Button look="quiet" icon={Pencil} title="Rename" onClick={() => setRenaming(true)} />}
      <ExportButton slug={slug} hasDraft={Boolean(row.draft)} />
      <Button look="quiet" icon={Copy} title="Duplicate" onClick={duplicate} />
      {builtIn && hasOwnSource(source) && (
        <Button
          look="quiet"
          icon={RotateCcw}
          title="Drop your own changes to this persona"
          onClick={() => reset.mutate({ slug })}
        >
          Reset
        </Button>
      )}
      {(!builtIn || isShared) && (
        <Button look="quiet" icon={Trash2} title="Delete" onClick={() => check.mutate({ slug })} />
      )}
      {renaming && <RenameDialog persona={persona} onClose={() => setRenaming(false)} />}
      {asking && (
        <Dialog
          title={`Delete ${role}`}
          onClose={() => setAsking(undefined)}
          onSubmit={() => {
            setAsking(undefined);
            remove.mutate({ slug });
          }}
          actions={
            <>
              <Button onClick={() => setAsking(undefined)}>Cancel</Button>
              <Button look="primary" type="submit">
                Delete
              </Button>
            </>
          }
        >
          {isShared && <p>This removes its file from your checkout of the repository.</p>}
          {isShared && source.over ? (
            <p>
              {source.over.kind === 'built-in' ? 'The built-in persona' : 'Your own version'} takes its place.
            </p>
          ) : (
            <References lines={referenceLines(slug, asking, 'delete')} />
          )}
          <p className="faint">You can undo this.</p>
        </Dialog>
      )}
    </>
  );
}
