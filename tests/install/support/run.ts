import { execFile, spawn } from 'node:child_process';
import { promisify, stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { CHROMIUM } from '../../support/puppeteer.js';

/** A user's shell has nothing that npm or Vitest set for this checkout. A registry of their choice stays. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(NODE_ENV|NODE_PATH|VITEST.*|npm_(package|lifecycle).*|npm_config_(local_prefix|onnx.*))$/.test(name),
);
const env = { ...Object.fromEntries(inherited), CHROMIUM, NEXT_TELEMETRY_DISABLED: '1', PUPPETEER_SKIP_DOWNLOAD: '1' };

/** Gives the standard output of a program that must succeed. */
export async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Runs a server until the test ends, and gives the address that it prints. */
export function startServer(cwd, program, ...args) {
  const server = spawn(program, args, { cwd, env });
  onTestFinished(() => void server.kill());
  let output = '';
  return new Promise<string>((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(output));
        if (address) resolve(`${address[0]}/`);
      });
    }
    server.on('error', reject).on('exit', () => reject(new Error(`${program} ended:\n${output}`)));
  });
}
