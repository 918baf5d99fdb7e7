import { ACCEPTANCE_CRITERIA, EPIC_LINK, EPIC_NAME, RANK } from './jira-site.js';

const CATEGORIES = { new: [2, 'To Do'], indeterminate: [4, 'In Progress'], done: [3, 'Done'] };
const ZONE_MS = 9 * 3_600_000;

/** A time in the user's zone, which is not UTC, with no colon in the offset. */
const stamp = (ms) => new Date(ms + ZONE_MS).toISOString().replace('Z', '+0900');

/** A seed's text, block by block: paragraphs, `- ` lists, fenced code and `![](attachment's name)`. */
function richText(markdown, cloud) {
  const text = (words) => [{ type: 'text', text: words }];
  const paragraph = (words) => ({ type: 'paragraph', content: text(words) });
  const blocks = markdown.split('\n\n').map((block) => {
    const [, language, code] = /^```(\w*)\n(.*)\n```$/s.exec(block) ?? [];
    const image = /^!\[.*\]\((.+)\)$/.exec(block)?.[1];
    if (code)
      return cloud
        ? { type: 'codeBlock', attrs: language ? { language } : {}, content: text(code) }
        : `{code${language && `:${language}`}}\n${code}\n{code}`;
    if (image) {
      const attrs = { type: 'file', id: '6f1c0d52-7a3e-4b19-9c55-0e2d8a41b7f3', collection: '', alt: image };
      const media = { type: 'mediaSingle', attrs: { layout: 'center' }, content: [{ type: 'media', attrs }] };
      return cloud ? media : `!${image}|thumbnail!`;
    }
    if (!cloud) return block.replace(/^- /gm, '* ');
    if (!block.startsWith('- ')) return paragraph(block);
    const items = block
      .split('\n')
      .map((line) => ({ type: 'listItem', content: [paragraph(line.slice(2))] }));
    return { type: 'bulletList', content: items };
  });
  return cloud ? { type: 'doc', version: 1, content: blocks } : blocks.join('\n\n');
}

/** Puts what a site holds into the shapes of its API. */
export function makeViews(site) {
  const { cloud } = site;
  const self = (path) => `${site.url}/rest/api/${cloud ? 3 : 2}/${path}`;
  const user = (login) => ({
    ...(cloud
      ? { accountId: `account-${login}`, accountType: 'atlassian' }
      : { name: login, key: `key-${login}` }),
    displayName: login,
    active: true,
    timeZone: 'Asia/Tokyo',
  });
  const type = ({ id, name, level, avatarId, icon }) => ({
    self: self(`issuetype/${id}`),
    id,
    name,
    avatarId,
    iconUrl: icon && `${site.url}/images/icons/issuetypes/${icon}`,
    subtask: level < 0,
    ...(cloud && { hierarchyLevel: level }),
  });
  const status = ({ id, name, category: key }) => ({
    self: self(`status/${id}`),
    id,
    name,
    statusCategory: { id: CATEGORIES[key][0], key, name: CATEGORIES[key][1] },
  });
  const head = ({ id, key }) => ({ id, key, self: self(`issue/${id}`) });
  const reference = (issue) => ({
    ...head(issue),
    fields: { summary: issue.title, status: status(issue.status), issuetype: type(issue.type) },
  });
  const text = ({ raw, body }) => raw ?? (body ? richText(body, cloud) : null);

  function fieldsOf(issue) {
    const hasParent = issue.parent && (cloud || issue.type.level < 0);
    return {
      ...issue.fields,
      environment: text({ body: issue.fields?.environment }),
      [ACCEPTANCE_CRITERIA]: text({ body: issue.fields?.[ACCEPTANCE_CRITERIA] }),
      [RANK]: '0|i00073:',
      summary: issue.title,
      description: text(issue),
      status: status(issue.status),
      issuetype: type(issue.type),
      labels: issue.labels,
      components: issue.components.map((name, index) => ({ id: String(10_100 + index), name })),
      assignee: issue.assignee ? user(issue.assignee) : null,
      created: stamp(issue.createdAt),
      updated: stamp(issue.updatedAt),
      ...(hasParent && { parent: reference(issue.parent) }),
      subtasks: [...issue.children].filter((child) => child.type.level < 0).map(reference),
      issuelinks: issue.links.map(({ id, type, inward, outward }) => ({
        id,
        type,
        ...(inward.id === issue.id
          ? { outwardIssue: reference(outward) }
          : { inwardIssue: reference(inward) }),
      })),
      attachment: issue.attachments.map(({ id, name, mimeType, bytes }) => ({
        id,
        filename: name,
        mimeType,
        size: bytes.length,
        content: cloud
          ? self(`attachment/content/${id}`)
          : `${site.url}/secure/attachment/${id}/${encodeURIComponent(name)}`,
      })),
      ...(!cloud && {
        [EPIC_LINK]: issue.parent && !hasParent ? issue.parent.key : null,
        ...(issue.type.level === 1 && { [EPIC_NAME]: issue.epicName }),
      }),
    };
  }

  return {
    self,
    user,
    type,
    status,
    head,
    /** With the named fields, or with all of them. */
    issue(issue, names) {
      const fields = Object.entries(fieldsOf(issue)).filter(
        ([name]) => !names || names.includes('*all') || names.includes(name),
      );
      return { ...head(issue), fields: Object.fromEntries(fields) };
    },
    comment: (comment) => ({
      id: comment.id,
      author: user(comment.author),
      body: text(comment),
      created: stamp(comment.createdAt),
      updated: stamp(comment.createdAt),
    }),
  };
}
