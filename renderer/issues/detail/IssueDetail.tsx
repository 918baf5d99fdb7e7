import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { keyLabel } from '../../../shared/issue.ts';
import { problemText } from '../../../shared/problem.ts';
import type { Project } from '../../../shared/project.ts';
import { useLive } from '../../ipc/live.ts';
import { IssueWork } from '../../runs/IssueWork.tsx';
import { Empty } from '../../ui/Empty.tsx';
import { IssueContent } from './IssueContent.tsx';
import { IssueHeader } from './IssueHeader.tsx';
import { useRefresh } from './useRefresh.ts';

/** One issue, and under it the work on it. */
export default function IssueDetail({
  project,
  issueKey,
}: {
  project: Project;
  issueKey: string;
}): ReactNode {
  const { data: issue, error } = useLive(
    'issues.get',
    { projectId: project.id, key: issueKey },
    ['issues', 'personas'],
    { keepPrevious: true },
  );
  const unrefreshed = useRefresh(project.id, issue?.key);
  // An issue that leaves its tracker stays in view, since an agent may be working on it.
  if (!issue)
    return (
      error && (
        <Empty icon={CircleAlert} title={`${keyLabel(issueKey)} could not be opened`}>
          {problemText(error)}
        </Empty>
      )
    );
  return (
    <article key={issue.id} className="pane" aria-label={`Issue ${keyLabel(issue.key)}`}>
      <IssueHeader projectId={project.id} issue={issue} />
      <IssueWork project={project} issue={issue}>
        <IssueContent projectId={project.id} issue={issue} unrefreshed={unrefreshed} />
      </IssueWork>
    </article>
  );
}
