import { type ReactNode, useState } from 'react';
import { usePersonas } from '../ipc/personas.ts';
import { PersonaIcon } from './PersonaIcon.tsx';
import { matching, Picker } from './Picker.tsx';

/** Finds one persona among more than a dropdown should hold. */
export default function PersonaPicker({
  onPick,
  onClose,
}: {
  onPick: (slug: string) => void;
  onClose: () => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const choices = usePersonas().map(({ slug, role }) => ({
    id: slug,
    text: role,
    kind: slug,
    icon: <PersonaIcon slug={slug} />,
    pick: () => {
      onPick(slug);
      onClose();
    },
  }));
  return (
    <Picker
      title="Find a persona"
      placeholder="A role or a slug"
      search={search}
      onSearch={setSearch}
      choices={matching(choices, search)}
      onClose={onClose}
    />
  );
}
