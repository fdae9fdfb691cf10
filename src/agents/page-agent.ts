import { CriticError } from '../core/errors.js';
import type { Action, Verdict } from '../core/types.js';
import type { WatchOptions } from '../core/watch/watcher.js';

interface ToolInput {
  index?: number;
  text?: string;
  down?: boolean;
  right?: boolean;
}

interface Tool {
  execute(input: ToolInput, context: { signal: AbortSignal }): Promise<string>;
}

/** The part of page-agent's `PageAgent` that is used here. */
interface Agent {
  task: string;
  tools: Map<string, Tool>;
  pageController: object;
}

/** From `watch`, with or without recovery. */
interface AgentWatcher {
  step(
    action: Action,
    perform: () => Promise<string>,
    options: WatchOptions,
  ): Promise<{ verdict: Verdict; advice?: string }>;
}

const ACTIONS: Record<string, (input: ToolInput) => Action> = {
  click_element_by_index: () => ({ type: 'click' }),
  input_text: ({ text }) => ({ type: 'type', text }),
  select_dropdown_option: ({ text }) => ({ type: 'select', text }),
  scroll: ({ down }) => ({ type: 'scroll', direction: down ? 'down' : 'up' }),
  scroll_horizontally: ({ right }) => ({ type: 'scroll', direction: right ? 'right' : 'left' }),
};

/** Its index labels, pointer and panel would be the change. Transparent, the mask still keeps the user's clicks out. */
const UNPAINTED =
  '#playwright-highlight-container, [data-page-agent-ignore] { opacity: 0 !important; transition: none !important }';

/** Judges each of a page-agent's actions, and adds the verdict to the tool's answer, which its language model reads. */
export function watchPageAgent(agent: Agent, watcher: AgentWatcher): void {
  for (const [name, actionOf] of Object.entries(ACTIONS)) {
    const tool = agent.tools.get(name);
    if (!tool) continue;
    // A copy, since page-agent shares its tool objects between all agents.
    agent.tools.set(name, {
      ...tool,
      async execute(input, context) {
        const action = actionOf(input);
        const box = input.index === undefined ? undefined : reveal(agent, input.index, action);
        let answer: string | undefined;
        const perform = async (): Promise<string> => (answer = await tool.execute.call(agent, input, context));
        try {
          const options = { task: agent.task, signal: context.signal };
          const { verdict, advice } = await unpainted(() => watcher.step({ ...action, box }, perform, options));
          return `${answer}\nVisCritic: ${verdict.outcome}${verdict.sure ? '' : ' (not sure)'}. ${advice ?? verdict.reason}`;
        } catch (error) {
          // page-agent tells a stop from a failure by the abort's own error.
          context.signal.throwIfAborted();
          if (!(error instanceof CriticError)) throw error;
          return `${answer ?? 'The action was not performed.'}\nVisCritic could not judge it: ${error.message}`;
        }
      },
    });
  }
}

/** Scrolls to the element first, as page-agent is about to, so that the scroll does not pass for the action's effect. */
function reveal(agent: Agent, index: number, { type }: Action): Action['box'] {
  // page-agent has no public way from an index to its element.
  const { selectorMap } = agent.pageController as { selectorMap: Map<number, { ref?: Element }> };
  const element = selectorMap.get(index)?.ref;
  if (element?.ownerDocument !== document) return undefined;
  if (type !== 'scroll') element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height];
}

async function unpainted<Result>(work: () => Promise<Result>): Promise<Result> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(UNPAINTED);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  try {
    return await work();
  } finally {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  }
}
