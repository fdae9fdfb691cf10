import { ENDS_THE_RUN, NO_ACTION, type Draft, type Importer } from '../importer.js';
import { nameOf } from '../../folder.js';
import { pictureBeside } from '../support/find-picture.js';
import { jsonValues } from '../support/json.js';

interface Message {
  role: string;
  content: string | { text: string }[];
}

export const webVoyager: Importer = {
  name: 'WebVoyager',
  recognises: ({ path }) => nameOf(path) === 'interact_messages.json',
  async *read(source) {
    let task: string | undefined;
    let observation = '';
    let number = 0;
    for await (const { role, content } of jsonValues<Message>(source.file, '$.*')) {
      const text = typeof content === 'string' ? content : (content?.[0]?.text ?? '');
      if (role === 'user') {
        observation = text;
        task ??= text.split('Now given a task:')[1]?.split('Please interact with')[0];
      } else if (role === 'assistant') {
        number++;
        const [before, after] = [number, number + 1].map((frame) => pictureBeside(source, `screenshot${frame}.png`));
        yield { number, before, after, task, ...actionOf(text, observation) };
      }
    }
  },
};

function actionOf(reply: string, observation: string): Partial<Draft> {
  const command = reply.includes('Action:') ? reply.slice(reply.lastIndexOf('Action:') + 7).trim() : '';
  const [, verb = '', mark, rest = ''] = /^(\w+) ?(?:\[?(\d+|WINDOW)\]?)?[; ]*(.*)/i.exec(command) ?? [];
  const argument = rest.replace(/^\[(.*)\]$/, '$1');
  const target = mark && wordsOfMark(mark, observation);
  switch (verb.toLowerCase()) {
    case 'click':
      return { action: { type: 'click', target } };
    case 'type':
      return { action: { type: 'type', target, text: argument, key: 'Enter' } };
    case 'scroll':
      return { action: { type: 'scroll', target, direction: argument } };
    case 'wait':
      return { action: { type: 'wait' } };
    case 'goback':
      return { action: { type: 'back' } };
    case 'google':
      return { action: { type: 'navigate', url: 'https://www.google.com/' } };
    default:
      return { skipped: /^answer$/i.test(verb) ? ENDS_THE_RUN : NO_ACTION };
  }
}

/** An observation lists its marks as `[2]: <button> "Search";`. The agent drops all but its last few lists. */
function wordsOfMark(mark: string, observation: string): string | undefined {
  return new RegExp(String.raw`\[${mark}\]: (?:<\w+> )?"([^"]+)"`).exec(observation)?.[1];
}
