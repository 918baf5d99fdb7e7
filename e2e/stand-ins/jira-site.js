import { generatedIssue } from './generated-issues.js';

/** One transparent pixel. */
export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);
export const EPIC_LINK = 'customfield_10407';
export const EPIC_NAME = 'customfield_10409';
export const TEAM = 'customfield_10500';
export const ACCEPTANCE_CRITERIA = 'customfield_10600';
export const RANK = 'customfield_10019';

/** Ends a request with Jira's error body. `complaint` is a message, or messages by field. */
export function refuse(status, complaint) {
  const general = typeof complaint === 'string';
  const reply = { errorMessages: general ? [complaint] : [], errors: general ? {} : complaint };
  throw Object.assign(new Error('refused'), { status, reply });
}

/** What a stand-in Jira holds, and the settings that a test may change at any time. */
export function makeSite({ flavour, project, issues, generate }) {
  let lastId = 20_000;
  const counts = {};
  const site = {
    cloud: flavour !== 'datacenter',
    project,
    /** By key, oldest first. */
    issues: new Map(),
    /** The issues that have moved, by their old keys. */
    moved: new Map(),
    types: [
      { id: '10003', name: 'Sub-task', level: -1, avatarId: 10316 },
      { id: '10000', name: 'Epic', level: 1, icon: 'epic.svg' },
      { id: '10004', name: 'Bug', level: 0, avatarId: 10303 },
      { id: '10002', name: 'Task', level: 0, avatarId: 10318 },
    ],
    statuses: [
      { id: '10000', name: 'Backlog', category: 'new' },
      { id: '3', name: 'In Progress', category: 'indeterminate' },
      { id: '10005', name: 'Declined', category: 'done' },
      { id: '10001', name: 'Done', category: 'done' },
    ],
    linkTypes: [
      { id: '10003', name: 'Relates', inward: 'relates to', outward: 'relates to' },
      { id: '10000', name: 'Blocks', inward: 'is blocked by', outward: 'blocks' },
    ],
    /** The account's language, such as `GERMAN`. Undefined is English. */
    translations: undefined,
    /** The most that any page holds, whatever was asked for. */
    pageCap: 100,
    /** Data Center's cap on `total` and on how far `startAt` reaches. */
    resultWindow: Infinity,
    /** How long a write stays out of Cloud's search. */
    lagMs: 0,
    /** How far the server's clock is ahead. */
    skewMs: 0,
    tokenDead: false,
    /** Whether a dead token is given away by `X-Seraph-LoginReason`. */
    loginReason: true,
    /** More fields for every screen: `{id, name, schema, allowedValues}`. */
    customFields: [],
    /** Field ids: those a create needs, those a transition needs, those on no screen, and those accepted but not stored. */
    required: [],
    requiredToMove: [],
    offScreen: [],
    dropped: [],
    now: () => Date.now() + site.skewMs,
    nextId: () => String(++lastId),
    find: (key) => site.issues.get(keyOf(key)) ?? site.moved.get(keyOf(key)),

    /** Adds an issue; see `startJira` for the seed's fields. */
    add({ project: home = project, type, epic, status, state, parent, blockedBy = [], ...seed }) {
      const number = (counts[home] = (counts[home] ?? 0) + 1);
      const createdAt = seed.createdAt ?? site.now();
      const issue = {
        labels: [],
        components: [],
        properties: {},
        updatedAt: createdAt,
        ...seed,
        id: site.nextId(),
        /** The id as a number. */
        serial: lastId,
        key: `${home}-${number}`,
        project: home,
        number,
        createdAt,
        type: site.types.find(({ name, level }) => (epic ? level === 1 : name === (type ?? 'Task'))),
        status: site.statuses.find(
          ({ name }) => name === (status ?? (state === 'closed' ? 'Done' : 'Backlog')),
        ),
        epicName: epic ? seed.title : seed.epicName,
        children: new Set(),
        links: [],
        remoteLinks: new Map(),
        comments: (seed.comments ?? []).map((comment) => ({
          id: site.nextId(),
          author: 'reporter',
          createdAt,
          ...(typeof comment === 'string' ? { body: comment } : comment),
        })),
        attachments: (seed.attachments ?? []).map((file) => ({
          id: site.nextId(),
          mimeType: 'image/png',
          bytes: PIXEL,
          ...file,
        })),
      };
      site.issues.set(issue.key, issue);
      if (parent) site.setParent(issue, site.find(parent));
      for (const blocker of blockedBy) site.link(site.linkTypes[1], site.find(blocker), issue);
      return issue;
    },
    /** Changes an issue as another user would. Until the lag has passed, search sees it as it was. */
    edit(key, change) {
      const issue = site.find(key);
      issue.indexed = { until: site.now() + site.lagMs, as: { ...issue } };
      return Object.assign(issue, { updatedAt: site.now() }, change);
    },
    remove: (key) => site.issues.delete(keyOf(key)),
    move(key, home) {
      const issue = site.find(key);
      site.remove(key);
      site.moved.set(issue.key, issue);
      const number = (counts[home] = (counts[home] ?? 0) + 1);
      site.issues.set(
        `${home}-${number}`,
        Object.assign(issue, { project: home, number, key: `${home}-${number}` }),
      );
    },
    setParent(issue, parent) {
      issue.parent?.children.delete(issue);
      issue.parent = parent;
      parent?.children.add(issue);
    },
    /** Reads “`inward` blocks `outward`”. */
    link(type, inward, outward) {
      if (inward.links.some((link) => link.type === type && link.outward === outward)) return;
      const link = { id: site.nextId(), type, inward, outward };
      inward.links.push(link);
      outward.links.push(link);
    },
  };
  const keyOf = (key) => (typeof key === 'number' ? `${project}-${key}` : key);
  for (let n = 1; n <= generate; n++) site.add(generatedIssue(n));
  for (const seed of issues) site.add(seed);
  return site;
}
