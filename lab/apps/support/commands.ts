import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface CommandOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  uid?: number;
  gid?: number;
}

/** Runs a program to its end and returns what it printed. Rejects, with its error output, if it fails. */
export async function run(program: string, args: string[], { env, ...options }: CommandOptions = {}): Promise<string> {
  const running = promisify(execFile)(program, args, {
    ...options,
    env: { ...process.env, ...env },
    maxBuffer: 2 ** 26,
  });
  // An installer that asks a question should fail, not hang.
  running.child.stdin?.end();
  return (await running).stdout;
}
