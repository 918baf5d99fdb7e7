import { CloudOff } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { Issue } from '../../../shared/issue.ts';
import type { ProblemReport } from '../../../shared/problem.ts';
import { useLive } from '../../ipc/live.ts';
import { HiddenText } from '../../personas/safety/Verdicts.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { useTracker } from '../useTracker.ts';
import { CommentBox, Comments } from './Comments.tsx';
import styles from './IssueDetail.module.css';
import { LinkTree } from './LinkTree.tsx';
import { Screenshot } from './Screenshot.tsx';

interface Props {
  projectId: number;
  issue: Issue;
  /** Why the tracker could not be asked for the latest. */
  unrefreshed?: ProblemReport;
}

/** Markdown escapes the spaces and accents of an address, which the tracker may have left as they are. */
const tidy = (url: string): string => URL.parse(url)?.href ?? url;

/** An issue's description, text fields, screenshots, links and comments, from the cache. */
export function IssueContent({ projectId, issue, unrefreshed }: Props): ReactNode {
  const { key } = issue;
  const details = useLive('issues.details', { projectId, key }, ['issues']).data;
  // The sync line says so already.
  const offline = useTracker(projectId)?.offline;
  const images = details?.images;
  const showImage = useCallback(
    (src: string, alt: string) => {
      const image = images?.find(({ url }) => tidy(url) === tidy(src));
      return (
        image && <Screenshot projectId={projectId} issueKey={key} url={image.url} name={alt || image.name} />
      );
    },
    [projectId, key, images],
  );
  const texts = [issue, ...(details?.textFields ?? []), ...(details?.comments ?? [])].map(({ body }) => body);
  // Up to the first `&`, which an <img> tag escapes.
  const attached =
    images?.filter(({ url }) => !texts.some((text) => text.includes(url.split('&')[0]!))) ?? [];
  return (
    <div className={styles.content}>
      {unrefreshed && !offline && (
        <p className="faint row" title={unrefreshed.fix}>
          <CloudOff /> Showing the saved copy. {unrefreshed.message}
        </p>
      )}
      <HiddenText projectId={projectId} issueKey={issue.key} />
      {issue.body.trim() ? (
        <Markdown html text={issue.body} showImage={showImage} />
      ) : (
        <p className="faint">No description.</p>
      )}
      {details?.textFields?.map(({ id, name, body }) => (
        <section key={id} aria-label={name}>
          <h3>{name}</h3>
          <Markdown html text={body} showImage={showImage} />
        </section>
      ))}
      {attached.length > 0 && (
        <section aria-label="Attached images">
          <h3>Attached images</h3>
          <div className="row wrap">
            {attached.map((image) => (
              <Screenshot key={image.url} projectId={projectId} issueKey={key} {...image} />
            ))}
          </div>
        </section>
      )}
      {details && <LinkTree projectId={projectId} issue={issue} details={details} />}
      <section aria-label="Comments">
        <h3>Comments</h3>
        {details && <Comments comments={details.comments} showImage={showImage} />}
        {details === null && (
          <p className="faint">
            {unrefreshed ? 'Its comments and links have not been read yet.' : 'Reading comments and links…'}
          </p>
        )}
        <CommentBox projectId={projectId} issue={issue} />
      </section>
    </div>
  );
}
