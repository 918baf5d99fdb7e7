import { fieldList, issueAt, screenOf, transitionsOf } from './jira-reads.js';
import { EPIC_LINK, EPIC_NAME, refuse } from './jira-site.js';

/** The routes that write. Each gives `[status, reply]`. */
export function writeRoutes(site, views) {
  const keeps = (field) => !site.dropped.includes(field);

  function checkText(field, text) {
    if (site.cloud ? text.type !== 'doc' || text.version !== 1 : typeof text !== 'string')
      refuse(400, {
        [field]: `Operation value must be ${site.cloud ? 'an Atlassian Document' : 'a string'}.`,
      });
    if (text.length > 32_767) refuse(400, { [field]: 'The entered text is too long.' });
  }

  function checkGiven(needed, fields) {
    const missing = fieldList(site).filter(({ id }) => needed.includes(id) && !fields[id]);
    if (missing.length)
      refuse(400, Object.fromEntries(missing.map(({ id, name }) => [id, `${name} is required.`])));
  }

  /** Checks the fields of a create or an edit, and gives what they change. `parent` is apart. */
  function changeOf(type, fields) {
    const screen = screenOf(site, type).map(({ fieldId }) => fieldId);
    for (const id of Object.keys(fields).filter((each) => !screen.includes(each)))
      refuse(400, { [id]: `Field '${id}' cannot be set. It is not on the appropriate screen, or unknown.` });
    const { summary, description, labels } = fields;
    if (summary !== undefined && !/^.{1,255}$/.test(summary))
      refuse(400, { summary: 'The summary is invalid.' });
    if (labels?.some((label) => !/^\S{1,255}$/.test(label)))
      refuse(400, { labels: 'Labels cannot have spaces.' });
    if (description) checkText('description', description);
    const change = {
      ...(summary && keeps('summary') && { title: summary }),
      ...(description !== undefined && keeps('description') && { raw: description, body: '' }),
      ...(labels && keeps('labels') && { labels }),
      ...(fields[EPIC_NAME] && { epicName: fields[EPIC_NAME] }),
    };
    // Data Center takes `parent` on a standard issue, and ignores it.
    const named = site.cloud || type.level < 0 ? fields.parent && fields.parent.key : fields[EPIC_LINK];
    const parent = named && site.find(named);
    if (named && parent?.type.level !== type.level + 1)
      refuse(400, { parent: 'Given parent does not belong to the appropriate hierarchy.' });
    return { change, parent: keeps('parent') ? parent : undefined };
  }

  return {
    'POST /issue'({ body }) {
      const { project, issuetype, ...fields } = body.fields;
      if (project?.key !== site.project) refuse(400, { project: 'valid project is required' });
      const type =
        site.types.find(({ id }) => id === issuetype?.id) ??
        refuse(400, { issuetype: 'Specify an issue type' });
      const needed = screenOf(site, type).flatMap(({ fieldId, required }) => (required ? fieldId : []));
      checkGiven(type.level < 0 ? [...needed, 'parent'] : needed, fields);
      const { change, parent } = changeOf(type, fields);
      const issue = site.add({
        ...change,
        type: type.name,
        parent: parent?.key,
        creator: 'maintainer',
        properties: Object.fromEntries((body.properties ?? []).map(({ key, value }) => [key, value])),
        indexed: { until: site.now() + site.lagMs, as: null },
      });
      return [201, views.head(issue)];
    },
    'PUT /issue/*'({ body: { fields = {}, update = {} } }, key) {
      const issue = issueAt(site, key);
      const labels = update.labels?.reduce(
        (kept, { add, remove }) =>
          add ? [...new Set([...kept, add])] : kept.filter((label) => label !== remove),
        issue.labels,
      );
      const { change, parent } = changeOf(issue.type, {
        ...fields,
        ...(labels && { labels }),
        ...(update.parent?.[0].set.none && { parent: null }),
      });
      site.edit(key, change);
      // Data Center also ignores a sub-task's new parent.
      if (parent !== undefined && (site.cloud || issue.type.level === 0)) site.setParent(issue, parent);
      return [204];
    },
    'POST /issue/*/comment'({ body }, key) {
      checkText('comment', body.body);
      const comment = { id: site.nextId(), author: 'maintainer', raw: body.body, createdAt: site.now() };
      site.edit(key, { comments: [...issueAt(site, key).comments, comment] });
      return [201, views.comment(comment)];
    },
    'POST /issue/*/transitions'({ body: { transition, fields = {} } }, key) {
      const chosen = transitionsOf(site, issueAt(site, key)).find(({ id }) => id === transition.id);
      if (!chosen) refuse(400, `Transition id '${transition.id}' is not valid for this issue.`);
      checkGiven(site.requiredToMove, fields);
      if (keeps('status')) site.edit(key, { status: chosen.to, resolution: fields.resolution?.id });
      return [204];
    },
    'POST /issue/*/remotelink'({ body }, key) {
      const { remoteLinks } = issueAt(site, key);
      const known = remoteLinks.get(body.globalId);
      const id = known?.id ?? Number(site.nextId());
      remoteLinks.set(body.globalId ?? id, { id, ...body.object });
      return [known ? 200 : 201, { id, self: views.self(`issue/${key}/remotelink/${id}`) }];
    },
    'POST /issueLink'({ body }) {
      const type = site.linkTypes.find(({ id }) => id === body.type.id);
      if (!type) refuse(404, `No issue link type with id '${body.type.id}' found.`);
      if (keeps('issuelinks'))
        site.link(type, issueAt(site, body.inwardIssue.key), issueAt(site, body.outwardIssue.key));
      return [201];
    },
    'DELETE /issueLink/*'(_, linkId) {
      for (const issue of site.issues.values()) issue.links = issue.links.filter(({ id }) => id !== linkId);
      return [204];
    },
  };
}
