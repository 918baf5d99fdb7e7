import { z } from 'zod';
import type { Image, Issue, IssueDetails, IssueFacets, IssuePage, IssueStatus } from '../issue.ts';
import type { TrackerStatus } from '../tracker.ts';
import { channel, projectId } from './channel.ts';

/** A key, or the issue's address. */
const key = z.string().min(1).max(2_000);
const issue = { projectId, key };
const labels = z.array(z.string());
const draft = z.object({ title: z.string(), body: z.string(), labels });
const state = z.enum(['open', 'closed']);

export const issueChannels = {
  'issues.list': channel({
    projectId,
    state: state.or(z.literal('all')),
    search: z.string(),
    label: z.string().optional(),
    mine: z.boolean().optional(),
    persona: z.string().optional(),
    epic: z.string().optional(),
    after: z.record(z.string(), z.int().positive()).optional(),
  }).returns<IssuePage>(),
  'issues.facets': channel({ projectId }).returns<IssueFacets>(),
  'issues.resolve': channel({ projectId, text: z.string() }).returns<string | null>(),
  'issues.get': channel(issue).returns<Issue>(),
  'issues.details': channel(issue).returns<IssueDetails | null>(),
  'issues.refresh': channel(issue).returns<Issue>(),
  'issues.image': channel({ ...issue, url: z.string() }).returns<Image>(),

  'issues.add': channel({
    projectId,
    draft: draft.extend({ epic: z.boolean().optional(), parent: key.optional() }),
    local: z.boolean(),
  }).returns<Issue>(),
  'issues.update': channel({ ...issue, edit: draft.extend({ state }).partial() }).returns<Issue>(),
  'issues.label': channel({ ...issue, add: labels.optional(), remove: labels.optional() }).returns<Issue>(),
  /** Null goes back to routing. */
  'issues.choosePersona': channel({ ...issue, persona: z.string().nullable() }).returns(),
  'issues.savePersonaLabel': channel(issue).returns<Issue>(),
  'issues.setParent': channel({ ...issue, parent: key.nullable() }).returns(),
  'issues.setBlocker': channel({ ...issue, blocker: key, blocks: z.boolean() }).returns(),
  'issues.comment': channel({ ...issue, text: z.string() }).returns(),
  'issues.statuses': channel(issue).returns<IssueStatus[]>(),
  'issues.setStatus': channel({ ...issue, id: z.string() }).returns<Issue>(),

  'issues.sync': channel({ projectId, full: z.boolean().optional() }).returns<number>(),
  'issues.cancelSync': channel({ projectId }).returns(),
  'issues.status': channel({ projectId }).returns<TrackerStatus>(),
};
