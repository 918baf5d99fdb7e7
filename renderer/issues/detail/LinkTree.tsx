import { useMutation } from '@tanstack/react-query';
import { ExternalLink, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Issue, type IssueDetails, type IssueLink, keyLabel } from '../../../shared/issue.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { onDemand } from '../../ui/onDemand.tsx';
import { toast, toastProblem } from '../../ui/toasts.ts';
import { StateIcon } from '../StateIcon.tsx';
import { setView } from '../store.ts';
import { type Relation, setLink } from './links.ts';
import styles from './LinkTree.module.css';

const LinkPicker = onDemand(() => import('../pickers/LinkPicker.tsx'));

interface Props {
  projectId: number;
  issue: Issue;
}

const NAMES = { parent: 'Parent', child: 'Child', blocker: 'Blocker' };

/** The issue under its parent, with its blockers and children under it. */
export function LinkTree({ projectId, issue, details }: Props & { details: IssueDetails }): ReactNode {
  const [adding, setAdding] = useState<Relation>();
  const { parent, children, blockers } = details;
  const links = { parent: parent ? [parent] : [], child: children, blocker: blockers };
  const row = (relation: Relation, link: IssueLink): ReactNode => (
    <LinkRow projectId={projectId} issue={issue} relation={relation} link={link} />
  );
  const own = (
    <li>
      <div className={styles.row} aria-current>
        <span className={styles.name}>
          <LinkName link={issue} />
        </span>
        {children.length > 0 && (
          <span className="faint">
            {children.filter(({ state }) => state === 'closed').length} of {children.length} closed
          </span>
        )}
      </div>
      <ul>
        {(['blocker', 'child'] as const).flatMap((relation) =>
          links[relation].map((link) => (
            <li key={`${relation} ${link.url ?? link.key}`}>{row(relation, link)}</li>
          )),
        )}
      </ul>
    </li>
  );
  return (
    <section aria-label="Links">
      <div className={styles.top}>
        <h3 className="grow">Links</h3>
        {(['parent', 'child', 'blocker'] as const).map((relation) => (
          <Button
            key={relation}
            look="quiet"
            icon={Plus}
            aria-label={`Add ${relation}`}
            onClick={() => setAdding(relation)}
          >
            {NAMES[relation]}
          </Button>
        ))}
      </div>
      {Object.values(links).flat().length > 0 && (
        <ul className={styles.tree}>
          {parent ? (
            <li>
              {row('parent', parent)}
              <ul>{own}</ul>
            </li>
          ) : (
            own
          )}
        </ul>
      )}

      {adding && (
        <LinkPicker
          projectId={projectId}
          issue={issue}
          relation={adding}
          linked={links[adding].filter(({ foreign }) => !foreign).map(({ key }) => key)}
          onClose={() => setAdding(undefined)}
        />
      )}
    </section>
  );
}

function LinkRow({
  projectId,
  issue,
  relation,
  link,
}: Props & { relation: Relation; link: IssueLink }): ReactNode {
  const name = `${relation} ${keyLabel(link.key)}`;
  const write = (linked: boolean): Promise<void> => setLink(projectId, issue.key, relation, link.key, linked);
  const remove = useMutation({
    mutationFn: () => write(false),
    onError: toastProblem,
    onSuccess: () =>
      toast({
        message: `Removed ${name} from ${keyLabel(issue.key)}.`,
        action: { label: 'Undo', run: () => void write(true).catch(toastProblem) },
      }),
  });
  return (
    <div className={styles.row}>
      {link.foreign ? (
        <a className={styles.name} href={link.url ?? undefined} target="_blank" rel="noreferrer">
          <LinkName link={link} /> <ExternalLink />
        </a>
      ) : (
        <button className={styles.name} onClick={() => setView(projectId, { selected: link.key })}>
          <LinkName link={link} />
        </button>
      )}
      {relation !== 'child' && (
        <Badge tone={relation === 'blocker' && link.state === 'open' ? 'warning' : 'neutral'}>
          {NAMES[relation]}
        </Badge>
      )}
      {!link.foreign && (
        <Button
          className={styles.remove}
          look="quiet"
          icon={X}
          title={`Remove ${name}`}
          busy={remove.isPending}
          onClick={() => remove.mutate()}
        />
      )}
    </div>
  );
}

function LinkName({ link }: { link: IssueLink }): ReactNode {
  return (
    <>
      <span className={styles.state} role="img" aria-label={link.state}>
        <StateIcon state={link.state} />
      </span>
      <span className="faint">{keyLabel(link.key)}</span>
      <span className="truncate" title={link.title}>
        {link.title}
      </span>
    </>
  );
}
