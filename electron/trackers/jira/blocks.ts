import { Problem } from '../../../shared/problem.ts';
import { isSameName } from '../../../shared/same-name.ts';
import type { Client } from './client.ts';
import { nullIfAbsent } from './refusal.ts';
import type { JiraIssue, JiraLinkType, JiraReference } from './shapes.ts';

/** “Block” in Jira's languages, without “unblock”. A link type has no property that gives its meaning. */
const BLOCK =
  /(?<!un|ent|des|dé|de|od|раз|\bs)(?:block|bloqu|blocc|blok|блок)|ブロック|阻塞|阻止|阻挡|차단|estää/i;
/** The passive voice in those languages, as in “is blocked by”. */
const PASSIVE = /\b(?:by|von|durch|par|por|da|door|przez|av|af)$|被|され|차단됨|ется$|ован[ао]?$/i;

/**
 * Which end of a link of this type is the blocker, or null if the type means something else.
 * In Jira's own Blocks it is the inward issue, both when reading and when writing.
 * With `blockedByLink`, the connection's setting, only the type that it names counts.
 */
export function blockerEnd(
  { id, name, inward, outward }: JiraLinkType,
  blockedByLink?: string,
): 'inwardIssue' | 'outwardIssue' | null {
  if (blockedByLink) {
    if (isSameName(inward, blockedByLink)) return 'inwardIssue';
    if (isSameName(outward, blockedByLink)) return 'outwardIssue';
    if (id !== blockedByLink && !isSameName(name, blockedByLink)) return null;
  } else if (!BLOCK.test(`${name} ${inward} ${outward}`)) return null;
  const isPassive = (description: string): boolean =>
    BLOCK.test(description) && PASSIVE.test(description.trim());
  return isPassive(outward) && !isPassive(inward) ? 'outwardIssue' : 'inwardIssue';
}

/** The issues that block this one, open or not, each with the id of its link. */
export function blockersOf(
  issue: JiraIssue,
  blockedByLink?: string,
): { linkId: string; blocker: JiraReference }[] {
  return (issue.fields.issuelinks ?? []).flatMap((link) => {
    const end = blockerEnd(link.type, blockedByLink);
    const blocker = end && link[end];
    return blocker ? { linkId: link.id, blocker } : [];
  });
}

/** Returns the link type for new blockers: the configured one, or the oldest that means “blocks”. */
export async function selectBlockerLinkType(client: Client): Promise<JiraLinkType> {
  const { blockedByLink } = client.connection;
  const response = await client
    .ask<{ issueLinkTypes: JiraLinkType[] }>('list its link types', '/issueLinkType')
    .catch(nullIfAbsent);
  const types = (response?.issueLinkTypes ?? []).toSorted((a, b) => Number(a.id) - Number(b.id));
  const type = types.find((candidate) => blockerEnd(candidate, blockedByLink));
  if (type) return type;
  const descriptions = [...new Set(types.flatMap(({ inward, outward }) => [inward, outward]))];
  throw new Problem(
    `This Jira has no link type ${blockedByLink ? `“${blockedByLink}”` : 'that Rolecall recognises as blocking'}.`,
    types.length > 0
      ? `Set the connection’s blocked-by link (--blocked-by-link) to the one that means “is blocked by”: ${descriptions.join(', ')}.`
      : 'Ask a Jira administrator to turn on issue linking and add a link type for blocking.',
    'blockedByLink',
  );
}
