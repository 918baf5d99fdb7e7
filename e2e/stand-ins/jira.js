import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { translateResponse } from './jira-locale.js';
import { readRoutes } from './jira-reads.js';
import { makeSite, refuse } from './jira-site.js';
import { makeViews } from './jira-views.js';
import { writeRoutes } from './jira-writes.js';
import { listen } from './listen.js';

const EMAIL = 'maintainer@example.com';
const TOKEN = 'stand-in-jira-token';
const TOKEN_ENV = 'STAND_IN_JIRA_TOKEN';
const CLOUD_ID = '0b6f3c1e-52d4-4a7b-8e90-3f1a2c4d5e6f';
const AUTH = { cloud: 'cloud', scoped: 'scoped', datacenter: 'pat' };

/**
 * A Jira with one project, `SHOP`: `generate` generated issues, then `issues`, numbered from 1.
 * A seed is `{title, body, labels, state}`, and may have `raw` (ADF or wiki markup in place of `body`), `status`,
 * `type`, `epic`, `assignee`, `components`, `project`, `parent` and `blockedBy` (numbers or keys of earlier issues),
 * `fields` (values by field id, with Markdown for multi-line text), `comments` (texts, or `{author, body}`) and `attachments` (`{name, mimeType, bytes}`, a PNG by default).
 * Data Center lives under `/jira`. `site` holds the issues and the traps' switches.
 */
export async function startJira({
  flavour = 'cloud',
  issues = [],
  generate = 0,
  pageDelayMs = 0,
  project = 'SHOP',
} = {}) {
  const site = makeSite({ flavour, project, issues, generate });
  const views = makeViews(site);
  const routes = Object.entries({ ...readRoutes(site, views), ...writeRoutes(site, views) }).map(
    ([route, handle]) => ({
      pattern: new RegExp(`^${route.replaceAll('*', '([^/]+)')}$`),
      handle,
    }),
  );
  const context = site.cloud ? '' : '/jira';
  const authorization = site.cloud ? `Basic ${btoa(`${EMAIL}:${TOKEN}`)}` : `Bearer ${TOKEN}`;
  const fileOf = (id) =>
    [...site.issues.values()].flatMap((issue) => issue.attachments).find((file) => file.id === id);

  /** Gives `[status, reply, headers]`. `path` follows the site's or the gateway's root. */
  function answer(method, path, input) {
    if (path === '/_edge/tenant_info' && site.cloud) return [200, { cloudId: CLOUD_ID }];
    const [, version, rest = ''] = /^\/rest\/api\/(\d)(\/.*)$/.exec(path) ?? [];
    if (rest === '/serverInfo')
      return [200, { baseUrl: site.url, deploymentType: site.cloud ? 'Cloud' : 'Server' }];
    const fileId = (
      site.cloud ? /^\/rest\/api\/3\/attachment\/content\/(\d+)$/ : /^\/secure\/attachment\/(\d+)\//
    ).exec(path)?.[1];
    if (!fileId && version !== (site.cloud ? '3' : '2')) return [404, '<html>Not found</html>'];
    // A stranger may search and list fields, and is told that no issue or project exists.
    if (!input.signedIn && !/^\/(search|field)/.test(rest))
      refuse(rest === '/myself' ? 401 : 404, 'You are not signed in.');
    if (fileId && !fileOf(fileId)) refuse(404, 'The attachment does not exist.');
    if (fileId)
      return site.cloud
        ? [303, undefined, { location: `${media.url}/${fileId}` }]
        : [200, fileOf(fileId).bytes];
    for (const { pattern, handle } of routes) {
      const match = pattern.exec(`${method} ${rest}`);
      const result = match && handle(input, ...match.slice(1));
      if (result) return typeof result[0] === 'number' ? result : [200, result];
    }
    return refuse(404, `No resource at ${method} ${path}.`);
  }

  const serve = (root, takesToken) => async (request, response) => {
    const { method, url, headers } = request;
    const sent = await text(request);
    const body = sent ? JSON.parse(sent) : undefined;
    const { pathname, searchParams } = new URL(url, site.url);
    const delay = pageDelayMs && /\/search(\/jql)?$/.test(pathname) && sleep(pageDelayMs);
    let result = await jira.before?.({ method, url, body });
    const signedIn = takesToken && !site.tokenDead && headers.authorization === authorization;
    try {
      const path = pathname.startsWith(`${root}/`) ? pathname.slice(root.length) : '';
      result ??= answer(method, path, { query: Object.fromEntries(searchParams), body, signedIn });
    } catch (error) {
      if (!error.reply) throw error;
      result = [error.status, error.reply];
    }
    const [status, reply, extra] = result;
    jira.requests.push({ method, url, body, status, reply });
    const isJson = typeof reply === 'object' && !Buffer.isBuffer(reply);
    const payload = isJson ? JSON.stringify(translateResponse(site, headers, reply)) : reply;
    await delay;
    response.writeHead(status, {
      date: new Date(site.now()).toUTCString(),
      ...(isJson && { 'content-type': 'application/json' }),
      ...(headers.authorization &&
        !signedIn &&
        site.loginReason && { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }),
      ...extra,
    });
    if (jira.stallsMidBody) response.write(payload?.slice(0, 5) ?? '');
    else response.end(payload);
  };

  const server = await listen(serve(context, flavour !== 'scoped'));
  const gateway = await listen(serve(`/ex/jira/${CLOUD_ID}`, site.cloud && flavour === 'scoped'));
  const media = await listen((request, response) => {
    jira.mediaHeaders.push(request.headers);
    response.end(fileOf(request.url.slice(1))?.bytes);
  });
  site.url = server.url + context;

  const jira = {
    url: site.url,
    gatewayUrl: gateway.url,
    project,
    email: EMAIL,
    token: TOKEN,
    site,
    /** `{method, url, body, status, reply}` for each request to the site or the gateway. */
    requests: [],
    /** The headers of each request to the other origin from which Cloud serves attachments. */
    mediaHeaders: [],
    /** A test may set this to run ahead of each request, and to answer it by giving `[status, reply, headers]`. */
    before: undefined,
    /** Whether each response stops after the first bytes of its body. */
    stallsMidBody: false,
    /** What `trackers.add` takes. The variable must hold `token`. */
    connection: {
      kind: 'jira',
      url: site.url,
      project,
      auth: AUTH[flavour],
      tokenEnv: TOKEN_ENV,
      ...(site.cloud && { email: EMAIL }),
      ...(flavour === 'scoped' && { gatewayUrl: gateway.url }),
    },
    /** Makes it the machine's tracker, with the built command or through `services`. It closes with the machine. */
    async connect(machine, services) {
      machine.env[TOKEN_ENV] = TOKEN;
      machine.onClose(jira.close);
      if (services)
        return services.trackers.add((await services.projects.at(machine.repo)).id, jira.connection);
      const flags = ['url', 'auth', 'email', 'tokenEnv', 'gatewayUrl']
        .filter((name) => jira.connection[name])
        .flatMap((name) => [`--${name.replace(/[A-Z]/, '-$&').toLowerCase()}`, jira.connection[name]]);
      return machine.json('tracker', 'add', 'jira', project, ...flags);
    },
    close: () => [server, gateway, media].forEach((each) => each.close()),
  };
  return jira;
}
