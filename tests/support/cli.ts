import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

/** Starts the built command, as a user would have it. `npm test` builds first. */
export function startCli(args, cwd) {
  return spawn(process.execPath, [MAIN, ...args], { cwd });
}

export async function runCli(args, cwd) {
  const child = startCli(args, cwd);
  child.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, code };
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const parseLines = (lines) =>
  lines
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
