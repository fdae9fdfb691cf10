import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import sirv from 'sirv';

const SUB_PATH = '/under/a/path';
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";

/**
 * Serves a folder under a sub-path, with a strict content security policy and no cross-origin isolation.
 * `posted` is the first thing that the page posts back.
 */
export async function serveFolder(folder: string) {
  const files = sirv(folder, { dev: true });
  const paths: string[] = [];
  const server = createServer((request, response) => {
    if (!request.url!.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    if (request.method === 'POST') {
      return void text(request).then((body) => response.end(() => server.emit('posted', JSON.parse(body))));
    }
    request.url = request.url!.slice(SUB_PATH.length);
    paths.push(request.url);
    files(request, response.setHeader('content-security-policy', POLICY));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    paths,
    posted: once(server, 'posted').then(([body]) => body),
    close: () => server.close().closeAllConnections(),
  };
}
