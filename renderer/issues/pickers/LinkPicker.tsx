import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { keyLabel } from '../../../shared/issue.ts';
import { useLive } from '../../ipc/live.ts';
import { type Relation, setLink } from '../detail/links.ts';
import { type IssueDialogProps, useHome } from '../home.ts';
import { StateIcon } from '../StateIcon.tsx';
import { Picker } from '../../ui/Picker.tsx';

interface Props extends IssueDialogProps {
  relation: Relation;
  /** The keys that are linked this way already. */
  linked: string[];
}

const TITLES = { parent: 'Set the parent of', child: 'Add a child to', blocker: 'Add a blocker to' };

/** Finds an issue as its name is typed, and links it. */
export default function LinkPicker({ projectId, issue, relation, linked, onClose }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const found = useLive('issues.list', { projectId, search, state: search.trim() ? 'all' : 'open' }, [], {
    keepPrevious: true,
  });
  const write = useMutation({
    mutationFn: (other: string) => setLink(projectId, issue.key, relation, other, true),
    onSuccess: onClose,
  });
  const home = useHome(projectId, issue.local);
  const choices = found.data?.issues
    // A link cannot cross from one tracker to another.
    .filter(
      ({ key }) => key !== issue.key && key.startsWith('LOCAL-') === issue.local && !linked.includes(key),
    )
    .map(({ key, title, state }) => ({
      id: key,
      text: title,
      kind: keyLabel(key),
      icon: <StateIcon state={state} />,
      pick: () => write.mutate(key),
    }));
  return (
    <Picker
      title={`${TITLES[relation]} ${keyLabel(issue.key)}`}
      placeholder="Find an issue"
      search={search}
      onSearch={setSearch}
      choices={choices}
      busy={write.isPending || found.isPlaceholderData}
      problem={write.error ?? found.error}
      note={`${write.isPending ? 'Saving' : 'The link is saved'} to ${home}.`}
      onClose={onClose}
    />
  );
}
