/** What can change. A reader that hears its topic asks again for the part that it shows. */
export type Topic =
  | 'personas'
  | 'catalog'
  | 'plans'
  | 'projects'
  | 'settings'
  | 'issues'
  | 'sync'
  | 'plan-sync'
  | 'trackers'
  | 'runs'
  | 'drafting'
  | 'review'
  | `transcript:${string}`
  | `screenshots:${string}`;

/** `everything` stands for a change by another process, whose topics are not known. */
export type Change = Topic | 'everything';

/** Whether a batch of changes may have touched one of the topics. */
export function touches(changes: Change[], topics: Topic[]): boolean {
  return topics.some((topic) => changes.includes(topic) || changes.includes('everything'));
}
