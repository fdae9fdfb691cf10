import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Outcome } from '../../src/core/types.js';
import type { Agent, Answer } from '../mcp/client.js';
import { critics, type CriticName } from './critics.js';
import { ATTEMPTS_PER_STEP, faultAt, type FaultKind } from './protocol.js';
import { inPage, type BenchApp, type Step, type Task } from './task.js';

export interface Stage {
  app: BenchApp;
  origin: string;
  agent: Agent;
  critic: CriticName;
}

export interface Attempt {
  step: string;
  fault?: FaultKind;
  outcome: Outcome;
  /** The tool itself failed, as when its element is not there. */
  isError: boolean;
  sure?: boolean;
  line?: string;
}

export interface Played {
  passed: boolean;
  attempts: Attempt[];
}

/** One try at a step, which takes a wrong target back if it is told of one. `place` seeds the fault, if any may strike. */
async function attempt({ agent, critic }: Stage, step: Step, place: string | undefined): Promise<Attempt> {
  const kinds: FaultKind[] = [...(step.neighbour ? ['wrong-row' as const] : []), ...(step.mishap?.kinds ?? [])];
  const fault = place === undefined ? undefined : faultAt(place, kinds);
  const args = fault?.kind === 'wrong-row' ? { ...step.args, target: step.neighbour } : step.args;
  if (fault && fault.kind !== 'wrong-row') await inPage(agent, 'arm', fault, step.mishap!.event);

  let answer!: Answer;
  const outcome = await critics[critic](agent, async () => (answer = await agent.call(step.tool, args)), fault);
  // A language model would think for longer than any fault takes to play out.
  if (fault) await sleep(fault.delayMs);
  const undo = outcome === 'wrong-target' && step.undo?.(String(args.target));
  if (undo) await agent.call(undo.tool, undo.args);
  const { isError, verdict, line } = answer;
  return { step: String(args.element ?? step.tool), fault: fault?.kind, outcome, isError, sure: verdict?.sure, line };
}

/** The scripted agent. It follows the task's steps, and tries one again whenever its critic or the tool says it failed. */
export async function playEpisode(stage: Stage, task: Task, seed: number | undefined): Promise<Played> {
  const { app, origin, agent, critic } = stage;
  await app.reset(agent, origin);
  if (critic === 'viscritic') await agent.call('viscritic_expect', { task: task.words });
  const attempts: Attempt[] = [];
  for (const [index, step] of task.steps.entries()) {
    for (let tries = 0; tries < ATTEMPTS_PER_STEP; tries++) {
      for (const { tool, args } of tries > 0 ? (step.again ?? []) : []) await agent.call(tool, args);
      const tried = await attempt(
        stage,
        step,
        seed === undefined ? undefined : [task.words, seed, index, tries].join('/'),
      );
      attempts.push(tried);
      if (tried.outcome === 'success' && !tried.isError) break;
    }
  }
  return { passed: isDeepStrictEqual(await app.data(agent, origin), task.goal), attempts };
}
