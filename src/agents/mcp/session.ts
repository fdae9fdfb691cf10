import type { CallToolRequest, CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../core/errors.js';
import { createQueue } from '../../model/queue.js';
import { EXPECT_TOOL, readStatement, type Statement } from './expect-tool.js';
import type { Judge } from './judge.js';
import { isAction, MOVES, partsOf } from './moves.js';
import type { Context, Params, Tab, ToolRun } from './playwright-mcp.js';
import { withVerdict, type Findings } from './result.js';

/** A call to a tool that acts. */
export interface Call extends Findings {
  signal: AbortSignal;
  /** The agent's words for its target, which Playwright MCP drops if the tool takes only coordinates. */
  element?: string;
}

const saying = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

/** A new tab has to be there before it loads its address, so it is opened here and handed to the tool. */
async function tabOf({ name, context, params }: ToolRun): Promise<{ tab: Tab; context: Context }> {
  if (name !== 'browser_tabs') return { tab: await context.ensureTab(), context };
  const tab = await context.newTab(params.isolatedContext);
  return { tab, context: Object.assign(Object.create(context) as Context, { newTab: async () => tab }) };
}

function fitsModalState(tab: Tab, { clearsModalState }: ToolRun): boolean {
  const open = tab.modalStates().map(({ type }) => type);
  return clearsModalState ? open.includes(clearsModalState) : open.length === 0;
}

/** One client's calls. Actions and statements take turns, in the order in which they came; looks never wait. */
export class Session {
  private readonly turns = createQueue();
  private stated: Statement = {};

  constructor(private readonly judge: Judge) {}

  /** `forward` passes the request on to Playwright MCP, which comes back to `watch` as the tool runs. */
  answer(
    { name, arguments: given = {} }: CallToolRequest['params'],
    signal: AbortSignal,
    forward: (call?: Call) => Promise<CallToolResult>,
  ): Promise<CallToolResult> {
    if (name === EXPECT_TOOL.name) return this.turns.run(async () => this.hear(given), signal);
    if (!isAction(name, given)) return forward();
    const element = typeof given.element === 'string' ? given.element : undefined;
    const call: Call = { signal, element, judgements: [], redact: (text) => text };
    return this.turns.run(async () => {
      const result = await forward(call);
      // An action that never began, as on a stale reference, leaves the expectation to the next try.
      if (!result.isError || call.judgements.length > 0) this.stated = { task: this.stated.task };
      return withVerdict(result, call);
    }, signal);
  }

  /** Runs the tool exactly once, whatever becomes of the critic, and lets its own errors through. */
  async watch(run: ToolRun, call: Call): Promise<void> {
    const { name, params } = run;
    const { tab, context } = await tabOf(run);
    call.redact = (text) => context.redactSecrets(text);
    if (!fitsModalState(tab, run)) call.error = 'a dialog or a file chooser was open';

    const watchPart = async (part: Params, { task, target, expect }: Statement): Promise<void> => {
      let performing: Promise<void> | undefined;
      const perform = (): Promise<void> => (performing ??= run.perform(context, part));
      try {
        const judging = this.judge.judge({
          page: tab.page,
          describe: () => MOVES[name](part, tab),
          perform,
          task,
          target: call.element ?? target,
          expect,
          secrets: context.config.secrets ?? {},
          signal: call.signal,
        });
        call.judgements.push(await judging);
      } catch (error) {
        call.error = error;
      }
      if (!performing) call.signal.throwIfAborted();
      await perform();
    };

    const parts = partsOf(name, params);
    for (const part of parts) {
      if (call.error) await run.perform(context, part);
      else await watchPart(part, part === parts.at(-1) ? this.stated : { task: this.stated.task });
    }
  }

  private hear(given: Record<string, unknown>): CallToolResult {
    try {
      this.stated = { ...this.stated, ...readStatement(given) };
      return saying('Noted.');
    } catch (error) {
      return { ...saying(messageOf(error)), isError: true };
    }
  }
}
