import { type ReactNode, useState } from 'react';
import { keyLabel } from '../../../shared/issue.ts';
import { useAction } from '../../ipc/action.ts';
import { useLive } from '../../ipc/live.ts';
import { type IssueDialogProps, useHome } from '../home.ts';
import { StateIcon } from '../StateIcon.tsx';
import { matching, Picker } from '../../ui/Picker.tsx';

/** The statuses that the tracker lets an issue move to now. */
export default function StatusPicker({ projectId, issue, onClose }: IssueDialogProps): ReactNode {
  const [search, setSearch] = useState('');
  const target = { projectId, key: issue.key };
  const statuses = useLive('issues.statuses', target, []);
  const write = useAction('issues.setStatus', { inlineError: true, onDone: onClose });
  const home = useHome(projectId, issue.local);
  // An answer kept from before the last move would offer the wrong ones.
  const choices = (statuses.isFetching ? undefined : statuses.data)?.map(({ id, name, state }) => ({
    id,
    text: name,
    icon: <StateIcon state={state} />,
    pick: () => write.mutate({ ...target, id }),
  }));
  return (
    <Picker
      title={`Status of ${keyLabel(issue.key)}`}
      placeholder="Move to"
      search={search}
      onSearch={setSearch}
      choices={choices && matching(choices, search)}
      busy={write.isPending}
      problem={write.error ?? statuses.error}
      note={`${write.isPending ? 'Saving' : 'The change is saved'} to ${home}.`}
      onClose={onClose}
    />
  );
}
