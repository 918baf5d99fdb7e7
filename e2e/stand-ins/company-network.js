import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as sendRequest } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { execa } from 'execa';

/**
 * Puts the loopback server at `target` behind TLS at `url`, with a new certificate in `folder` that nothing trusts yet.
 * The proxy at `proxyUrl` leads there and nowhere else, and records its `tunnels` (HTTPS) and `forwardedUrls` (HTTP).
 */
export async function startCompanyNetwork(target, folder) {
  const [key, certificate] = ['company.key', 'company.pem'].map((name) => join(folder, name));
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=company -addext subjectAltName=IP:127.0.0.1';
  await execa('openssl', [...request.split(' '), '-keyout', key, '-out', certificate]);

  const sockets = [];
  const relay = (socket, port) => {
    const onward = connect(port, '127.0.0.1');
    for (const each of [socket, onward]) sockets.push(each.on('error', () => socket.destroy()));
    socket.pipe(onward).pipe(socket);
  };
  const front = createTlsServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (socket) =>
    relay(socket, new URL(target).port),
  );
  const tunnels = [];
  const forwardedUrls = [];
  const forwardRequest = (incoming, response) => {
    const { url, method, headers } = incoming;
    forwardedUrls.push(url);
    if (URL.parse(url)?.origin !== new URL(target).origin) return response.writeHead(403).end();
    const outgoing = sendRequest(url, { method, headers, agent: false }, (upstream) =>
      upstream.pipe(response.writeHead(upstream.statusCode, upstream.headers)),
    );
    incoming.pipe(outgoing.on('error', () => response.destroy()));
  };
  const proxy = createServer(forwardRequest).on('connect', ({ url, headers }, socket) => {
    tunnels.push({ to: url, authorization: headers['proxy-authorization'] });
    const port = [front.address().port, new URL(target).port].find((each) => url === `127.0.0.1:${each}`);
    if (!port) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relay(socket, port);
  });
  await Promise.all([front, proxy].map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  return {
    url: `https://127.0.0.1:${front.address().port}`,
    proxyUrl: `http://127.0.0.1:${proxy.address().port}`,
    certificate,
    tunnels,
    forwardedUrls,
    close() {
      for (const server of [front, proxy]) server.close();
      proxy.closeAllConnections();
      for (const socket of sockets) socket.destroy();
    },
  };
}
