import { Layers, Tag, User } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { keyLabel } from '../../../shared/issue.ts';
import { useLive } from '../../ipc/live.ts';
import { usePersonas } from '../../ipc/personas.ts';
import { PersonaIcon } from '../../ui/PersonaIcon.tsx';
import { narrow, type Narrowing } from '../store.ts';
import { type Choice, matching, Picker } from '../../ui/Picker.tsx';

/** Every assignee, persona, label and epic to filter by, in one list. */
export default function FilterPicker({
  projectId,
  onClose,
}: {
  projectId: number;
  onClose: () => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const { data: facets, error } = useLive('issues.facets', { projectId }, []);
  const personas = usePersonas();
  const choice = (kind: string, text: string, icon: ReactNode, change: Narrowing): Choice => ({
    id: JSON.stringify(change),
    kind,
    text,
    icon,
    pick: () => {
      narrow(projectId, change);
      onClose();
    },
  });
  const choices = facets && [
    ...(facets.canFilterMine ? [choice('Mine', 'Assigned to me', <User />, { mine: true })] : []),
    ...personas.map(({ slug, role }) =>
      choice('Persona', role, <PersonaIcon slug={slug} />, { persona: slug }),
    ),
    ...facets.labels.map((label) => choice('Label', label, <Tag />, { label })),
    ...facets.epics.map(({ key, title }) =>
      choice('Epic', `${keyLabel(key)} ${title}`, <Layers />, { epic: key }),
    ),
  ];
  return (
    <Picker
      title="Filter issues"
      placeholder="Mine, a persona, a label or an epic"
      search={search}
      onSearch={setSearch}
      choices={choices && matching(choices, search)}
      problem={error}
      onClose={onClose}
    />
  );
}
