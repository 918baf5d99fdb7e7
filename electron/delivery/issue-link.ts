import type { Issue } from '../../shared/issue.ts';
import type { Connection } from '../../shared/tracker.ts';
import { webHost } from '../trackers/github/address.ts';
import { type Forge, sameRepository } from './forge.ts';

/** The line by which a pull request's body links an issue of `tracker`. A local issue has none. */
export function issueLink({ key, url, local }: Issue, tracker: Connection, forge: Forge | null): string {
  if (local || tracker.kind === 'local') return '';
  if (tracker.kind === 'jira') return `[${key}](${url})`;
  if (!forge || webHost(tracker.apiUrl) !== webHost(forge.connections[0]!.apiUrl)) return `For ${url}`;
  const isSameRepository = !forge.baseRepository && sameRepository(tracker.repository, forge.repository);
  return `Closes ${isSameRepository ? '' : tracker.repository}#${key}`;
}
