import type { App } from '../apps/app.js';
import type { Agent } from '../mcp/client.js';
import type { FaultKind } from './protocol.js';

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
}

export interface Step extends ToolCall {
  /** What the page may do to the step, and the event at which it does. */
  mishap?: { event: 'click' | 'dblclick' | 'keypress' | 'input'; kinds: FaultKind[] };
  /** The same control in the next row, to which the agent's aim can slip while its words stay right. */
  neighbour?: string;
  /** How the agent takes the step back, given the element that it acted on. */
  undo?(target: string): ToolCall;
  /** What the agent does before it tries again. */
  again?: ToolCall[];
}

export interface Task {
  /** As the agent states it. */
  words: string;
  steps: Step[];
  /** The app's data once the task is done, and nothing else has changed. */
  goal: unknown;
}

export interface BenchApp extends App {
  tasks: Task[];
  /** Puts the data back, and opens the first page. */
  reset(agent: Agent, origin: string): Promise<void>;
  data(agent: Agent, origin: string): Promise<unknown>;
}

export const click = (target: string, element: string): ToolCall => ({
  tool: 'browser_click',
  args: { target, element },
});

/** A click that the page may drop, or treat in the other ways given. */
export const clickStep = (target: string, element: string, ...kinds: FaultKind[]): Step => ({
  ...click(target, element),
  mishap: { event: 'click', kinds: ['dropped', ...kinds] },
});

/** Calls a function of `page.ts` in the page. */
export async function inPage(agent: Agent, name: string, ...args: unknown[]): Promise<unknown> {
  const { own, isError } = await agent.call('browser_evaluate', {
    function: `() => bench.${name}(...${JSON.stringify(args)}) ?? null`,
  });
  if (isError) throw new Error(own);
  return JSON.parse(/### Result\n(.*?)\n###/s.exec(own)![1]);
}

export const WIPED: Step['mishap'] = { event: 'input', kinds: ['rollback'] };
