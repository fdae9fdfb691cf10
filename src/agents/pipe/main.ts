// The Python client's child. Each line of standard input is a request, and each line of standard output an answer.
import { Console } from 'node:console';
import { createInterface } from 'node:readline';
import { asCriticError } from '../../core/errors.js';
import { guard } from '../../core/watch/time.js';
import { notJudgedText } from '../verdict-text.js';
import { createService } from './service.js';

const HEARTBEAT_MS = 500;
const CLOSING_MS = 2000;

const client = process.ppid;
const service = createService();
const say = (message: object): void => void process.stdout.write(`${JSON.stringify(message)}\n`);
let ending: Promise<void> | undefined;

/** Takes the probes out of the pages first, if the browser answers. */
function end(): void {
  const exit = (): never => process.exit();
  ending ??= guard(service.close(undefined as never), undefined, { ms: CLOSING_MS, what: 'Closing' }).then(exit, exit);
}

async function answer(line: string): Promise<void> {
  const { id, method, params } = JSON.parse(line) as { id: number; method: string; params: never };
  if (method === 'exit') return end();
  try {
    say({ id, result: (await service[method](params)) ?? {} });
  } catch (thrown) {
    const error = asCriticError(thrown, 'critic-failed', 'The critic failed');
    say({ id, error: { code: error.code, message: error.message, text: notJudgedText(error) } });
  }
}

globalThis.console = new Console(process.stderr);
process.stdout.on('error', end);
// A client that is killed while it writes leaves half a line.
createInterface({ input: process.stdin })
  .on('line', (line) => void answer(line).catch(end))
  .on('close', end);
// A process that the client forked may keep the pipe open after the client has gone.
setInterval(() => (process.ppid === client ? say({}) : end()), HEARTBEAT_MS);
