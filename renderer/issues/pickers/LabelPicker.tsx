import { Plus, Tag } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { keyLabel } from '../../../shared/issue.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { type IssueDialogProps, useHome } from '../home.ts';
import { matching, Picker } from '../../ui/Picker.tsx';

/** Adds and removes an issue's labels one at a time, so that no other label is touched. */
export default function LabelPicker({ projectId, issue, onClose }: IssueDialogProps): ReactNode {
  const [search, setSearch] = useState('');
  // The issue's labels lead, and no row moves while the picker is open.
  const [leading] = useState(issue.labels);
  const known = useLive('issues.facets', { projectId }, []).data?.labels;
  const write = useAction('issues.label', { inlineError: true, onDone: () => setSearch('') });
  const home = useHome(projectId, issue.local);
  const target = { projectId, key: issue.key, add: [], remove: [] };
  const labels = [...new Set([...leading, ...(known ?? []), ...issue.labels])];
  const choices = matching(
    labels.map((label) => {
      const checked = issue.labels.includes(label);
      const pick = (): void => write.mutate({ ...target, [checked ? 'remove' : 'add']: [label] });
      return { id: `label ${label}`, text: label, icon: <Tag />, checked, pick };
    }),
    search,
  );
  const typed = search.trim();
  if (typed && !labels.some((label) => label.toLowerCase() === typed.toLowerCase()))
    choices.push({
      id: 'new',
      text: `Add “${typed}”`,
      icon: <Plus />,
      kind: 'New label',
      pick: () => write.mutate({ ...target, add: [typed] }),
    });
  return (
    <Picker
      title={`Labels of ${keyLabel(issue.key)}`}
      placeholder="Find or add a label"
      search={search}
      onSearch={setSearch}
      choices={known && choices}
      busy={write.isPending}
      problem={write.error}
      note={`${write.isPending ? 'Saving' : 'Each change is saved'} to ${home}.`}
      onClose={onClose}
    />
  );
}
