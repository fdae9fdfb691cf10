import { actionTypeOf } from '../../../core/action/verbs.js';
import { fromBase64 } from '../../bytes.js';
import { ENDS_THE_RUN, NO_ACTION, type Draft, type Importer, type Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { readText } from '../support/json.js';
import { findMarkers } from '../support/markers.js';
import { argumentOf, readPythonCalls } from '../support/python-calls.js';

const NEW_PAGE = '<h2>New Page</h2>';
const UNPARSED = "WebArena could not parse the agent's reply, and did nothing.";

/** The page holds the sites' text unescaped, so it is searched for the renderer's own strings, not parsed as HTML. */
export const webArena: Importer = {
  name: 'WebArena',
  recognises: ({ head }) => /^\s*</.test(head) && head.includes(NEW_PAGE) && /^intent: /m.test(head),
  read: (source) => chainFrames(draftsOf(source)),
};

async function* draftsOf({ file, head, path }: Source): AsyncGenerator<Draft> {
  const task = /^intent: ([^\n]*)/m.exec(head)?.[1];
  const starts: number[] = [];
  for await (const { at } of findMarkers(file, [NEW_PAGE])) starts.push(at);
  for (const [index, start] of starts.entries()) {
    const number = index + 1;
    const page = await readText(file, start, starts[index + 1]);
    const picture = lastBetween(page, "<img src='data:image/png;base64,", "'");
    const before = picture ? { name: `${path}, page ${number}`, read: async () => fromBase64(picture) } : undefined;
    const parsed = lastBetween(page, "<div class='parsed_action'", '</pre>')?.split('<pre>')[1];
    const code = lastBetween(page, "<div class='predict_action'>", '</div>');
    if (parsed !== undefined) yield { number, before, task, ...actionOf(parsed.trim()) };
    else if (code !== undefined && !code.startsWith('<')) yield { number, before, task, ...actionOfCode(code) };
    else yield { number, before, damaged: `page ${number} is cut short.` };
  }
}

function lastBetween(text: string, opening: string, closing: string): string | undefined {
  const start = text.lastIndexOf(opening);
  const end = text.indexOf(closing, start + opening.length);
  return start < 0 || end < 0 ? undefined : text.slice(start + opening.length, end);
}

/** As in `click [20] where [20] is Bestsellers` and `type [7] [shoes] where [7] is Search`. */
function actionOf(parsed: string): Partial<Draft> {
  const [command = '', node] = parsed.split(/ where \[\w+\] is ?/);
  const target = node && wordsOfNode(node);
  const verb = /^\w*/.exec(command)![0];
  const argument = command.slice(command.indexOf('[') + 1).replace(/\]$/, '');
  switch (verb) {
    case 'click':
    case 'hover':
      return { action: { type: verb, target } };
    case 'type': {
      // The line feed that presses Enter is shown as a space.
      const text = argument.replace(/^\w+\] \[/, '');
      return { action: { type: 'type', target, text: text.trimEnd(), key: text.endsWith(' ') ? 'Enter' : undefined } };
    }
    case 'scroll':
      return { action: { type: 'scroll', direction: argument } };
    case 'press':
      return { action: { type: 'key', key: argument } };
    case 'goto':
      return { action: { type: 'navigate', url: argument } };
    case 'go_forward':
      return { action: { type: 'navigate' } };
    case 'go_back':
      return { action: { type: 'back' } };
    case 'stop':
      return { skipped: ENDS_THE_RUN };
    case 'none':
      return { skipped: UNPARSED };
    default:
      return { action: { type: 'other', target: command.replaceAll('_', ' ') } };
  }
}

/** A node of the accessibility tree, as `[20] link 'Sales' expanded: False`, is "Sales link". Forks give plain words. */
function wordsOfNode(node: string): string | undefined {
  if (node === 'No match found') return undefined;
  const [, role, , name] = /^(?:\[\w+\] )?(\w+) (['"])(.*?)\2(?: \w+: |$)/s.exec(node) ?? [];
  return role ? name && `${name} ${role}`.replace(/ StaticText$/, '') : node;
}

/** The `playwright` action set, as in `page.get_by_role("link", name="Sales").click()`. It has no code for the end. */
function actionOfCode(code: string): Partial<Draft> {
  const calls = readPythonCalls(code);
  const last = calls.at(-1);
  if (!last) return { skipped: NO_ACTION };
  const verb = last.name.split('.').at(-1)!;
  if (verb === 'stop') return { skipped: ENDS_THE_RUN };
  const type = actionTypeOf(verb) ?? 'other';
  const locator = calls.findLast(({ name }) => /get_by_(?!test_id)/.test(name));
  const target = locator && argumentOf(locator, locator.name.endsWith('role') ? 1 : 0, 'name');
  const field = { type: 'text', select: 'text', key: 'key', navigate: 'url' }[type as string];
  return { action: { type, target, ...(field && { [field]: last.positional[0] }) } };
}
