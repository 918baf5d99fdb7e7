import { request } from '../../ipc/request.ts';

/** What another issue is to this one. */
export type Relation = 'parent' | 'child' | 'blocker';

/** Makes or removes a link between two issues. */
export async function setLink(
  projectId: number,
  key: string,
  relation: Relation,
  other: string,
  linked: boolean,
): Promise<void> {
  if (relation === 'blocker')
    await request('issues.setBlocker', { projectId, key, blocker: other, blocks: linked });
  else {
    const [child, parent] = relation === 'child' ? [other, key] : [key, other];
    await request('issues.setParent', { projectId, key: child, parent: linked ? parent : null });
  }
}
