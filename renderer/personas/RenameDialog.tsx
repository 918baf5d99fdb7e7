import { type ReactNode, useState } from 'react';
import { referenceLines } from '../../shared/persona-references.ts';
import { type Persona, toSlug } from '../../shared/persona.ts';
import { problemText } from '../../shared/problem.ts';
import { useAction } from '../ipc/action.ts';
import { useLive } from '../ipc/live.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { toast } from '../ui/toasts.ts';
import styles from './Personas.module.css';
import { followRename } from './store.ts';

/** Says what refers to a persona. */
export function References({ lines }: { lines: string[] }): ReactNode {
  if (lines.length === 0) return <p>Nothing refers to it.</p>;
  return (
    <ul className={styles.references} aria-label="What refers to it">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** Asks for a custom persona's new slug. */
export function RenameDialog({
  persona: { slug, role },
  onClose,
}: {
  persona: Persona;
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState(slug);
  const references = useLive('personas.references', { slug }, []);
  const rename = useAction('personas.rename', {
    inlineError: true,
    onDone: (to) => {
      followRename(slug, to);
      toast({ message: `Renamed ${slug} to ${to}.` });
    },
  });
  const canRename = references.isSuccess && toSlug(name) !== slug;
  return (
    <Dialog
      title={`Rename ${role}`}
      onClose={onClose}
      onSubmit={() => canRename && rename.mutate({ slug, to: name })}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={!canRename} busy={rename.isPending}>
            Rename
          </Button>
        </>
      }
    >
      <Field
        label="New slug"
        hint={`Its label will be role:${toSlug(name)}.`}
        error={rename.error ? problemText(rename.error) : undefined}
      >
        {(control) => (
          <input
            {...control}
            value={name}
            spellCheck={false}
            onChange={({ target }) => {
              setName(target.value);
              rename.reset();
            }}
          />
        )}
      </Field>
      {references.data && <References lines={referenceLines(slug, references.data, 'rename')} />}
      {references.error && <Callout problem={references.error} />}
    </Dialog>
  );
}
