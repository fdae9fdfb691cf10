import { writeSync } from 'node:fs';
import { CriticError } from '../../src/core/errors.js';
import { inputOf, TARGETS } from './targets.js';

// Names each input before it reads it, so that the parent knows which one hung or took the process down.
const [target, seed, ...numbers] = process.argv.slice(2);
const [first, inputs, mostMilliseconds, mostMegabytes] = numbers.map(Number);
const tell = (line: string) => writeSync(3, `${line}\n`);

for (let index = first; index < inputs; index++) {
  const input = inputOf(target, seed, index);
  tell(`begun ${index}`);
  const start = process.cpuUsage();
  try {
    await TARGETS[target].read(input);
    tell('read');
  } catch (error) {
    if (!(error instanceof CriticError)) throw error;
  }
  const { user, system } = process.cpuUsage(start);
  const [milliseconds, megabytes] = [(user + system) / 1000, process.resourceUsage().maxRSS / 1024];
  if (milliseconds > mostMilliseconds) throw new Error(`it took ${Math.round(milliseconds)} ms of processor time`);
  if (megabytes > mostMegabytes) throw new Error(`the process grew to ${Math.round(megabytes)} MB`);
}
