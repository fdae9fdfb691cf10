import { fromBase64 } from '../../bytes.js';
import { ENDS_THE_RUN, type Draft, type Importer, type Source } from '../importer.js';
import { chainFrames } from '../support/chain.js';
import { readText } from '../support/json.js';
import { findMarkers } from '../support/markers.js';

const NEW_PAGE = '<h2>New Page</h2>';

/** The page holds the sites' text unescaped, so it is searched for the renderer's own strings, not parsed as HTML. */
export const webArena: Importer = {
  name: 'WebArena',
  recognises: ({ head }) => /^\s*</.test(head) && head.includes(NEW_PAGE) && /^intent: /m.test(head),
  read: (source) => chainFrames(draftsOf(source)),
};

async function* draftsOf({ file, head, path }: Source): AsyncGenerator<Draft> {
  const task = /^intent: (.*)/m.exec(head)?.[1];
  const starts: number[] = [];
  for await (const { at } of findMarkers(file, [NEW_PAGE])) starts.push(at);
  for (const [index, start] of starts.entries()) {
    const number = index + 1;
    const page = await readText(file, start, starts[index + 1]);
    const picture = lastBetween(page, "<img src='data:image/png;base64,", "'");
    const before = picture ? { name: `${path}, page ${number}`, read: async () => fromBase64(picture) } : undefined;
    const parsed = lastBetween(page, "<div class='parsed_action'", '</pre>')?.split('<pre>')[1];
    if (parsed === undefined) yield { number, before, damaged: `page ${number} is cut short.` };
    else yield { number, before, task, ...actionOf(parsed.trim()) };
  }
}

function lastBetween(text: string, opening: string, closing: string): string | undefined {
  const start = text.lastIndexOf(opening);
  const end = text.indexOf(closing, start + opening.length);
  return start < 0 || end < 0 ? undefined : text.slice(start + opening.length, end);
}

/** As in `click [20] where [20] is Bestsellers` and `type [7] [shoes] where [7] is Search`. */
function actionOf(parsed: string): Partial<Draft> {
  const [command = '', target] = parsed.split(/ where \[\w+\] is ?/);
  const verb = /^\w*/.exec(command)![0];
  const argument = command.slice(command.indexOf('[') + 1).replace(/\]$/, '');
  switch (verb) {
    case 'click':
    case 'hover':
      return { action: { type: verb, target } };
    case 'type':
      return { action: { type: 'type', target, text: argument.replace(/^\w+\] \[/, '').trimEnd() } };
    case 'scroll':
      return { action: { type: 'scroll', direction: argument } };
    case 'press':
      return { action: { type: 'key', key: argument } };
    case 'goto':
      return { action: { type: 'navigate', url: argument } };
    case 'go_back':
      return { action: { type: 'back' } };
    case 'stop':
      return { skipped: ENDS_THE_RUN };
    case 'none':
      return { action: { type: 'other' }, note: "WebArena could not parse the agent's reply, and did nothing." };
    default:
      return { action: { type: 'other', target: command.replaceAll('_', ' ') } };
  }
}
