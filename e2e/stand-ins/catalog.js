import fs from 'node:fs';
import path from 'node:path';
import { listen } from './listen.js';

/** A static web server for a catalog's folder. `routes` answers a path in its place; `requests` lists the paths asked for. */
export async function startCatalog(folder) {
  const requests = [];
  const routes = {};
  const server = await listen((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    requests.push(pathname);
    if (routes[pathname]) return routes[pathname](response);
    const file = path.join(folder, pathname);
    if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) response.end(fs.readFileSync(file));
    else response.writeHead(404).end();
  });
  return { ...server, requests, routes };
}
