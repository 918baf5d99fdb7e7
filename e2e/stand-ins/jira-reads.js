import { parseJql } from './jira-jql.js';
import { ACCEPTANCE_CRITERIA, EPIC_LINK, EPIC_NAME, RANK, refuse, TEAM } from './jira-site.js';

/** The issue with this key, which may have moved. */
export const issueAt = (site, key) =>
  site.find(key) ?? refuse(404, 'Issue does not exist or you do not have permission to see it.');

/** The site's fields. */
export function fieldList({ cloud, customFields }) {
  const field = (id, name, custom) => ({
    id,
    name,
    custom: Boolean(custom),
    schema: { type: 'string', custom },
  });
  return [
    ...['Summary', 'Description', 'Environment', 'Labels', 'Parent', 'Resolution'].map((name) =>
      field(name.toLowerCase(), name),
    ),
    field(TEAM, 'Team', 'com.atlassian.jira.plugin.system.customfieldtypes:textfield'),
    field(
      ACCEPTANCE_CRITERIA,
      'Acceptance Criteria',
      'com.atlassian.jira.plugin.system.customfieldtypes:textarea',
    ),
    field(RANK, 'Rank', 'com.pyxis.greenhopper.jira:gh-lexo-rank'),
    ...customFields,
    ...(cloud
      ? []
      : [
          field(EPIC_LINK, 'Epic Link', 'com.pyxis.greenhopper.jira:gh-epic-link'),
          field(EPIC_NAME, 'Epic Name', 'com.pyxis.greenhopper.jira:gh-epic-label'),
        ]),
  ];
}

/** The fields on a type's create screen. */
export function screenOf(site, type) {
  return fieldList(site)
    .filter(
      ({ id }) =>
        id !== 'resolution' && !site.offScreen.includes(id) && (id !== EPIC_NAME || type.level === 1),
    )
    .map(({ id, name, schema, allowedValues }) => ({
      allowedValues,
      fieldId: id,
      key: id,
      name,
      schema,
      operations: ['set'],
      hasDefaultValue: false,
      required: ['summary', EPIC_NAME, ...site.required].includes(id),
    }));
}

/** Every status but the current one can be reached. A transition's id and name are not its status's. */
export const transitionsOf = (site, issue) =>
  site.statuses
    .filter((to) => to !== issue.status)
    .map((to) => ({ id: `${to.id}1`, name: `Mark as ${to.name}`, to }));

/** The routes that change nothing. Each takes `{query, body, signedIn}` and the path's variables. */
export function readRoutes(site, views) {
  function paged(name, items, query, view = (item) => item) {
    const startAt = Number(query.startAt ?? 0);
    const maxResults = Math.min(query.maxResults ?? 50, site.pageCap);
    return {
      startAt,
      maxResults,
      total: items.length,
      [name]: items.slice(startAt, startAt + maxResults).map(view),
    };
  }

  function faultsIn(jql) {
    try {
      parseJql(site, jql);
      return [];
    } catch (error) {
      return error.reply.errorMessages;
    }
  }

  /** The first `most` matches among the issues whose id is below `belowId`. */
  function search({ jql, reconcileIssues = [] }, signedIn, { belowId = Infinity, most = Infinity } = {}) {
    if (!signedIn) return [];
    // Cloud answers a query about things that do not exist with no issues.
    if (site.cloud && /does not exist/.test(faultsIn(jql).join())) return [];
    const { matches, descending } = parseJql(site, jql);
    const now = site.now();
    const found = [];
    const issues = Array.from(site.issues.values());
    for (const issue of descending ? issues.reverse() : issues) {
      if (issue.serial >= belowId) continue;
      const lags = site.cloud && issue.indexed?.until > now && !reconcileIssues.includes(Number(issue.id));
      const seen = lags ? issue.indexed.as : issue;
      if (seen && matches(seen) && found.push(seen) === most) break;
    }
    return found;
  }

  function searchByToken({ body, signedIn }) {
    if ('startAt' in body || body.reconcileIssues?.length > 50) refuse(400, 'Invalid request payload.');
    const belowId = Number(atob(body.nextPageToken ?? '')) || Infinity;
    const size = Math.min(body.maxResults ?? 50, site.pageCap);
    const rest = search(body, signedIn, { belowId, most: size + 1 });
    const page = rest.slice(0, size);
    const isLast = page.length === rest.length;
    const issues = page.map((issue) => ({
      ...(body.fields ? views.issue(issue, body.fields) : { id: issue.id }),
      ...(body.properties && { properties: issue.properties }),
    }));
    return { issues, isLast, ...(!isLast && { nextPageToken: btoa(page.at(-1).id) }) };
  }

  function searchByOffset({ query, body = query, signedIn }) {
    if (body.startAt >= site.resultWindow) refuse(400, 'The result window is too large.');
    const names = typeof body.fields === 'string' ? body.fields.split(',') : body.fields;
    const found = search(body, signedIn, { most: site.resultWindow });
    return paged('issues', found, body, (issue) => views.issue(issue, names));
  }

  const project = (key) =>
    key === site.project
      ? { id: '10000', key, name: 'Shop', self: views.self('project/10000') }
      : refuse(404, `No project could be found with key '${key}'.`);

  return {
    ...(site.cloud
      ? {
          'POST /search/jql': searchByToken,
          'POST /search/approximate-count': ({ body, signedIn }) => ({
            count: search(body, signedIn).length,
          }),
          'POST /issue/bulkfetch': ({ body: { issueIdsOrKeys: keys, fields } }) =>
            keys.length > 100
              ? refuse(400, 'Too many issues were asked for.')
              : {
                  issues: keys
                    .flatMap((key) => site.find(key) ?? [])
                    .map((issue) => views.issue(issue, fields)),
                  issueErrors: [],
                },
          'POST /jql/parse': ({ body }) => ({
            queries: body.queries.map((query) => ({ query, errors: faultsIn(query) })),
          }),
          'POST /search': () => refuse(410, 'The requested API has been removed.'),
        }
      : { 'POST /search': searchByOffset, 'GET /search': searchByOffset }),
    'GET /myself': () => views.user('maintainer'),
    'GET /field': () => fieldList(site),
    'GET /issueLinkType': () => ({ issueLinkTypes: site.linkTypes }),
    'GET /project/*': (_, key) => project(key),
    'GET /issue/createmeta/*/issuetypes': ({ query }, key) =>
      project(key) && paged(site.cloud ? 'issueTypes' : 'values', site.types, query, views.type),
    'GET /issue/createmeta/*/issuetypes/*': ({ query }, _, typeId) =>
      paged(
        site.cloud ? 'fields' : 'values',
        screenOf(
          site,
          site.types.find(({ id }) => id === typeId),
        ),
        query,
      ),
    'GET /issue/*': ({ query }, key) => {
      const expand = (name, property) =>
        query.expand?.split(',').includes(name) && {
          [name]: Object.fromEntries(fieldList(site).map((field) => [field.id, field[property]])),
        };
      const issue = views.issue(issueAt(site, key), query.fields?.split(','));
      return { ...issue, ...expand('names', 'name'), ...expand('schema', 'schema') };
    },
    'GET /issue/*/comment': ({ query }, key) =>
      paged('comments', issueAt(site, key).comments, query, views.comment),
    'GET /issue/*/properties/*': (_, key, name) => ({
      key: name,
      value:
        issueAt(site, key).properties[name] ?? refuse(404, `The property with key '${name}' does not exist.`),
    }),
    'GET /issue/*/transitions': (_, key) => ({
      transitions: transitionsOf(site, issueAt(site, key)).map(({ to, ...transition }) => ({
        ...transition,
        to: views.status(to),
        fields: Object.fromEntries(
          fieldList(site)
            .filter(({ id }) => site.requiredToMove.includes(id))
            .map(({ id, name, schema }) => [
              id,
              {
                key: id,
                name,
                schema,
                operations: ['set'],
                required: true,
                allowedValues: ['Duplicate', 'Fixed'].map((choice, index) => ({
                  id: String(index + 1),
                  name: choice,
                })),
              },
            ]),
        ),
      })),
    }),
  };
}
