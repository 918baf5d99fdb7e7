import type { ConnectionDraft } from './tracker-draft.ts';

const GITHUB_CLOUD = /^(?:www\.|api\.)?(github\.com|[a-z\d-]+\.ghe\.com)$/;
const JIRA_CLOUD = /\.(atlassian\.net|jira\.com)$/;
/** Their addresses look like an Enterprise Server's. */
const OTHER_FORGES = /(^|\.)(gitlab\.com|bitbucket\.org|codeberg\.org|dev\.azure\.com|linear\.app)$/;
/** GitHub's own pages, whose first part is no owner. */
const NOT_OWNERS = ['orgs', 'users', 'settings', 'enterprises', 'notifications'];
/** A page of Jira's, after a context path of up to two parts. */
const JIRA_PAGE =
  /^((?:\/[^/]+){0,2}?)\/(?:(?:browse|projects|plugins\/servlet\/project-config)\/[A-Z][A-Z\d_]*(?:-\d+)?(?:\/|$)|secure\/.*\.jspa)/;
const JIRA_SEARCH = /^((?:\/[^/]+){0,2})\/issues\/?$/;

/** What the address of a page on GitHub or Jira tells about its connection, or null if it is neither's. */
export function fromBrowserUrl(pasted: string): ConnectionDraft | null {
  const text = pasted.trim();
  const url = URL.parse(/^[\w-]+(\.[\w-]+)+(:\d+)?\//.test(text) ? `https://${text}` : text);
  if (!url || !/^https?:$/.test(url.protocol) || OTHER_FORGES.test(url.hostname)) return null;
  const gitHubHost = GITHUB_CLOUD.exec(url.hostname)?.[1];
  if (gitHubHost) return gitHub(url, `https://api.${gitHubHost}`);
  if (JIRA_CLOUD.test(url.hostname))
    return { kind: 'jira', url: `https://${url.host}`, auth: 'cloud', project: projectIn(url) };
  const searches = url.searchParams.has('jql') || url.searchParams.has('filter');
  const contextPath = (JIRA_PAGE.exec(url.pathname) ??
    (searches ? JIRA_SEARCH.exec(url.pathname) : null))?.[1];
  if (contextPath === undefined) return gitHub(url, `${url.origin}/api/v3`);
  return { kind: 'jira', url: url.origin + contextPath, auth: 'pat', project: projectIn(url) };
}

function gitHub({ pathname, hostname }: URL, apiUrl: string): ConnectionDraft | null {
  const path = pathname.replace(
    hostname.startsWith('api.') ? /^\/repos(?=\/)/ : /^\/api\/v3\/repos(?=\/)/,
    '',
  );
  const [, owner, name] = /^\/(\w[\w-]*)\/([\w.-]+?)(?:\.git)?(?:\/|$)/.exec(path) ?? [];
  if (!owner || NOT_OWNERS.includes(owner)) return null;
  return { kind: 'github', repository: `${owner}/${name}`, apiUrl };
}

function projectIn({ pathname, searchParams }: URL): string | undefined {
  const named =
    /.*\/(?:browse|projects|project-config)\/([^/]+)/.exec(pathname)?.[1] ??
    searchParams.get('projectKey') ??
    searchParams.get('selectedIssue') ??
    /\bproject\s*=\s*["']?(\w+)/i.exec(searchParams.get('jql') ?? '')?.[1];
  return /^([a-z]\w*)(-\d+)?$/i.exec(named ?? '')?.[1]?.toUpperCase();
}
