const time = (ms) => new Date(ms).toISOString().replace(/\.\d+/, '');
const addresses = (base, names) =>
  Object.fromEntries(names.split(' ').map((name) => [`${name}_url`, `${base}/${name}`]));
const zeros = (names) => Object.fromEntries(names.split(' ').map((name) => [name, 0]));
const BORN = { created_at: time(0), updated_at: time(0) };

/** What the fake GitHub holds, in the forms that the API's description requires. `site` is `{url, apiUrl, repository}`. */
export function shapesOf(site) {
  const user = (login) => ({
    login,
    id: 1000 + login.length,
    node_id: `U_${login}`,
    type: 'User',
    site_admin: false,
    gravatar_id: '',
    url: `${site.apiUrl}/users/${login}`,
    ...addresses(
      `${site.apiUrl}/users/${login}`,
      'avatar html events followers following gists organizations received_events repos starred subscriptions',
    ),
  });
  const account = (login) => ({
    ...user(login),
    ...BORN,
    ...zeros('followers following public_gists public_repos'),
    ...{ name: null, bio: null, blog: null, company: null, email: null, hireable: null, location: null },
  });
  const repositoryUrl = (name = site.repository) => `${site.apiUrl}/repos/${name}`;
  const issueUrl = ({ repository, number }) => `${repositoryUrl(repository)}/issues/${number}`;
  const repository = (name) => ({
    id: 7,
    node_id: 'R_7',
    name: name.split('/')[1],
    full_name: name,
    owner: user(name.split('/')[0]),
    url: repositoryUrl(name),
    ...addresses(
      repositoryUrl(name),
      'archive assignees blobs branches clone collaborators comments commits compare contents contributors deployments ' +
        'downloads events forks git git_commits git_refs git_tags hooks html issue_comment issue_events issues keys labels ' +
        'languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags teams trees',
    ),
    ...zeros('forks forks_count open_issues open_issues_count size stargazers_count'),
    ...zeros('watchers watchers_count network_count subscribers_count'),
    ...{ private: true, fork: false, archived: false, disabled: false, default_branch: 'main' },
    ...{ has_issues: true, has_projects: false, has_wiki: false, has_pages: false },
    ...{ has_discussions: false, has_downloads: false, pushed_at: time(0), ...BORN },
    ...{ description: null, homepage: null, language: null, license: null, mirror_url: null },
  });
  const label = (name) => ({
    id: 2000 + name.length,
    node_id: `L_${name}`,
    url: `${repositoryUrl()}/labels/${encodeURIComponent(name)}`,
    name,
    color: 'ededed',
    ...{ description: null, default: false, archived_at: null, archived_by: null },
  });
  const type = (name) => ({ id: 3000, node_id: 'IT_3000', name, description: null });
  const open = (issues) => issues.filter(({ state }) => state === 'open').length;

  const issue = (held) => ({
    id: held.id,
    node_id: `I_${held.id}`,
    number: held.number,
    title: held.title,
    body: held.body || null,
    state: held.state,
    state_reason: held.reason ?? null,
    labels: held.labels.map(label),
    type: held.type ? type(held.type) : null,
    user: user('reporter'),
    assignee: held.assignee ? user(held.assignee) : null,
    assignees: held.assignee ? [user(held.assignee)] : [],
    ...{ milestone: null, locked: false, closed_at: null, comments: held.comments.length },
    url: issueUrl(held),
    ...addresses(issueUrl(held), 'comments events labels'),
    html_url: `${site.url}/${held.repository ?? site.repository}/issues/${held.number}`,
    repository_url: repositoryUrl(held.repository),
    created_at: time(held.createdAt),
    updated_at: time(held.updatedAt),
    sub_issues_summary: { total: held.children.length, completed: 0, percent_completed: 0 },
    issue_dependencies_summary: {
      blocked_by: open(held.blockers),
      total_blocked_by: held.blockers.length,
      blocking: open(held.blocking),
      total_blocking: held.blocking.length,
    },
    ...(held.parent && { parent_issue_url: issueUrl(held.parent) }),
    ...(held.pull && { pull_request: { url: null, ...addresses(issueUrl(held), 'diff html patch') } }),
  });
  const comment = (held, { id, author, body, createdAt }) => ({
    id,
    node_id: `IC_${id}`,
    body,
    user: author ? user(author) : null,
    url: `${repositoryUrl()}/issues/comments/${id}`,
    html_url: `${site.url}/comments/${id}`,
    issue_url: issueUrl(held),
    created_at: time(createdAt),
    updated_at: time(createdAt),
  });
  return { account, repository, label, type, issue, comment };
}
