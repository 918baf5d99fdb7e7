import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef } from 'react';
import type { IssueSummary } from '../../../shared/issue.ts';
import { request } from '../../ipc/request.ts';
import { Callout } from '../../ui/Callout.tsx';
import { List } from '../../ui/List.tsx';
import { PersonaProblems } from '../../ui/PersonaProblems.tsx';
import { SearchBox } from '../../ui/SearchBox.tsx';
import { useShortcut } from '../keys.ts';
import { setView, toggleTick, useView } from '../store.ts';
import { FilterButton, FilterChips } from './Filters.tsx';
import styles from './IssueList.module.css';
import { IssueRow } from './IssueRow.tsx';
import { NoIssues } from './NoIssues.tsx';
import { useIssuePages } from './useIssuePages.ts';
import { openNamed, usePastedIssue } from './usePastedIssue.ts';

const ROW_HEIGHT = 54;
const keyOf = (issue: IssueSummary): string => issue.key;

/** The search box and the filters, and the issues that pass them. */
export function IssueList({ projectId }: { projectId: number }): ReactNode {
  const filter = {
    state: useView(projectId, 'state'),
    search: useView(projectId, 'search'),
    ...useView(projectId, 'narrowing'),
  };
  const selected = useView(projectId, 'selected');
  const tickedKeys = useView(projectId, 'ticked');
  const ticked = useMemo(() => new Set(tickedKeys), [tickedKeys]);
  const { issues, outdated, problem, onView } = useIssuePages(projectId, filter);
  const list = useRef<HTMLDivElement>(null);
  const search = useRef<HTMLInputElement>(null);
  const focusSearch = (): void => {
    search.current?.focus();
    search.current?.select();
  };
  useShortcut('/', focusSearch);
  useShortcut('x', () => selected && toggleTick(projectId, selected));
  usePastedIssue(projectId, search);

  const enterList = async (byName: boolean): Promise<void> => {
    list.current?.focus();
    if (byName && (await openNamed(projectId, filter.search))) return;
    const [top] = outdated ? (await request('issues.list', { projectId, ...filter })).issues : issues!;
    if (top) setView(projectId, { selected: top.key });
  };

  const select = ({ key }: IssueSummary, event: MouseEvent | KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey) toggleTick(projectId, key);
    else if (event.shiftKey)
      setView(projectId, { ticked: [...ticked.union(between(issues!, selected, key))] });
    else if ('key' in event && event.key === 'ArrowUp' && key === selected) focusSearch();
    setView(projectId, { selected: key });
  };

  return (
    <>
      <div className={styles.search}>
        <div className="row">
          <SearchBox
            ref={search}
            label="Search issues"
            placeholder="Search or paste a link"
            title="Search issues (/)"
            value={filter.search}
            onChange={(event) => setView(projectId, { search: event.target.value })}
            onKeyDown={(event) => {
              if (event.nativeEvent.isComposing) return;
              if (event.key === 'Escape' && !filter.search) list.current?.focus();
              if (!['ArrowDown', 'Enter'].includes(event.key)) return;
              event.preventDefault();
              // The list shows the same failure.
              enterList(event.key === 'Enter').catch(() => {});
            }}
          />
          <FilterButton projectId={projectId} />
        </div>
        <FilterChips projectId={projectId} />
        {problem && <Callout problem={problem} />}
        <PersonaProblems />
      </div>
      {issues?.length ? (
        <List
          ref={list}
          resetKey={JSON.stringify(filter)}
          label="Issues"
          items={issues}
          keyOf={keyOf}
          rowHeight={ROW_HEIGHT}
          selected={selected}
          ticked={ticked}
          onSelect={select}
          onView={onView}
        >
          {(issue) => <IssueRow projectId={projectId} issue={issue} ticked={ticked.has(issue.key)} />}
        </List>
      ) : (
        <div className="pane grow">{issues && <NoIssues projectId={projectId} filter={filter} />}</div>
      )}
    </>
  );
}

/** The keys of two rows and of those between them. */
function between(issues: IssueSummary[], from: string | null, to: string): Set<string> {
  const keys = issues.map(keyOf);
  const ends = [keys.indexOf(from ?? to), keys.indexOf(to)].filter((index) => index >= 0);
  return new Set(keys.slice(Math.min(...ends), Math.max(...ends) + 1));
}
