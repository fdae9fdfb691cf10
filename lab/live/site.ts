import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Site {
  /** Gives the address at which the page is served. */
  add(html: string): string;
  close(): void;
}

/** Serves the cases' pages on loopback, with endpoints that answer in every good and bad way. */
export async function serveCases(): Promise<Site> {
  const pages: string[] = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
    const [, first, second] = pathname.split('/');
    const body = searchParams.get('body') ?? '';
    const send = (status: number, content: string, type = 'text/html'): unknown =>
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(content);
    const later = (answer: () => unknown): unknown => setTimeout(answer, Number(searchParams.get('ms')));
    const answers: Record<string, () => unknown> = {
      page: () => send(200, pages[Number(searchParams.get('name'))] ?? ''),
      hang: () => {},
      drop: () => request.socket.destroy(),
      fail: () => send(500, '<h1>Internal Server Error</h1>'),
      ok: () => send(200, '<h1>Handbook</h1><p>The first chapter is about knots.</p>'),
      html: () => later(() => send(200, body)),
      delay: () => later(() => send(200, '')),
      json: () => later(() => send(200, body, 'application/json')),
      status: () => later(() => send(Number(second), body, body.startsWith('{') ? 'application/json' : 'text/html')),
      file: () => response.writeHead(200, { 'content-disposition': 'attachment; filename=list.csv' }).end('a,b\n'),
    };
    (answers[first] ?? (() => send(204, '')))();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    add: (html) => `http://127.0.0.1:${port}/page?name=${pages.push(html) - 1}`,
    close: () => server.close().closeAllConnections(),
  };
}
