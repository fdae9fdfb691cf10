import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningApp } from '../app.js';
import type { CommandOptions } from './commands.js';

const START_LIMIT_MS = 90_000;

export interface ServerCommand extends Omit<CommandOptions, 'cwd'> {
  program: string;
  args: string[];
}

/** Says how to run a server on `port` over the throw-away folder `data`, and may write its settings there. */
export type ServerRecipe = (port: number, data: string) => ServerCommand | Promise<ServerCommand>;

/** Where `install` leaves an app's pristine data. */
export function seedOf(folder: string): string {
  return join(folder, 'seed');
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function answers(origin: string): Promise<boolean> {
  try {
    await (await fetch(origin, { redirect: 'manual', signal: AbortSignal.timeout(START_LIMIT_MS) })).arrayBuffer();
    return true;
  } catch {
    return false;
  }
}

/** Runs a server over `data` and resolves once it answers. */
export async function runServer(data: string, entries: string[], recipe: ServerRecipe): Promise<RunningApp> {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const { program, args, env, ...user } = await recipe(port, data);
  // A bare environment, since a debug page may print it into a screenshot.
  const child = spawn(program, args, {
    cwd: data,
    env: { PATH: process.env.PATH, HOME: data, LANG: 'C.UTF-8', ...env },
    ...user,
  });
  let log = '';
  const keepTail = (text: unknown): void => void (log = (log + String(text)).slice(-2000));
  child.stdout.on('data', keepTail);
  child.stderr.on('data', keepTail);
  child.on('error', keepTail);
  const ended = new Promise((resolve) => child.once('close', resolve));
  const kill = (): void => void child.kill('SIGKILL');
  process.once('exit', kill);

  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await ended;
  }

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await answers(origin))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not answer at ${origin}:\n${log}`);
    }
    await sleep(150);
  }
  return { origin, entries, stop };
}

/** Runs a server over a fresh copy of the app's seed, so that runs never see each other's changes. */
export async function serveSeeded(folder: string, entries: string[], recipe: ServerRecipe): Promise<RunningApp> {
  const data = await mkdtemp(join(tmpdir(), 'viscritic-app-'));
  const discard = (): Promise<void> => rm(data, { recursive: true, force: true, maxRetries: 3 });
  try {
    await cp(seedOf(folder), data, { recursive: true, preserveTimestamps: true });
    const server = await runServer(data, entries, recipe);
    return { ...server, stop: () => server.stop().then(discard) };
  } catch (error) {
    await discard();
    throw error;
  }
}
