import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import type { RunningApp } from '../app.js';

// Templates link to fonts, maps and trackers. Refusing them in the browser keeps pages quick and the same everywhere.
const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'";

/** Serves each file from the first of `roots` that has it. */
export async function serveStatic(roots: string[], entries: string[]): Promise<RunningApp> {
  const layers = roots.map((root) => sirv(root, { dev: true, etag: true }));
  const server = createServer((request, response) => {
    response.setHeader('Content-Security-Policy', OWN_ORIGIN_ONLY);
    const tryLayer = (index: number): void => {
      const layer = layers[index];
      if (layer) layer(request, response, () => tryLayer(index + 1));
      else
        response.writeHead(404, { 'Content-Type': 'text/html' }).end('<title>Not Found</title><h1>404 Not Found</h1>');
    };
    tryLayer(0);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    entries,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
