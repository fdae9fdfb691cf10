import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";

/** Builds one page for production, and serves it under a sub-path with a strict content security policy. */
export async function serveBuilt(page: string, headers: Record<string, string> = {}) {
  const outDir = await mkdtemp(join(tmpdir(), 'viscritic-site-'));
  // The demo's pages are those that the configuration names.
  const input = page === 'index.html' ? undefined : page;
  await build({ logLevel: 'error', build: { outDir, rolldownOptions: { input } } });
  const server = await preview({
    logLevel: 'error',
    // As a plain file server does, it answers a missing file with 404.
    appType: 'mpa',
    base: '/under/a/path/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers: { 'content-security-policy': STRICT_POLICY, ...headers } },
  });
  return {
    url: new URL(page, server.resolvedUrls!.local[0]).href,
    async close() {
      await server.close();
      await rm(outDir, { recursive: true });
    },
  };
}
