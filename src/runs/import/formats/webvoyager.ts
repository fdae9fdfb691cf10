import { nameOf } from '../../folder.js';
import type { RunPicture } from '../../types.js';
import { ENDS_THE_RUN, NO_ACTION, type Draft, type Importer, type Source } from '../importer.js';
import { hasFileBeside, pictureBeside } from '../support/find-picture.js';
import { jsonValues } from '../support/json.js';

interface Message {
  role: string;
  content: string | { text: string }[];
}

/** WebVoyager's own patterns, in the order in which it tries them. */
const COMMANDS = Object.entries({
  click: /Click \[?(?<mark>\d+)/,
  type: /Type \[?(?<mark>\d+)\]?[; ]+\[?(?<text>.[^\]]*)/,
  scroll: /Scroll \[?(?:(?<mark>\d+)|WINDOW)\]?[; ]+\[?(?<direction>up|down)/,
  wait: /^Wait/,
  back: /^GoBack/,
  navigate: /^Google/,
});
const COMPLAINT = /^(?:Format ERROR|The action you have chosen)/;

export const webVoyager: Importer = {
  name: 'WebVoyager',
  recognises: ({ path }) => nameOf(path) === 'interact_messages.json',
  async *read(source) {
    let task: string | undefined;
    let observation = '';
    let seen = screenshotOf(source, 1);
    let number = 0;
    /** Waits for the runner's answer, which says whether the action ran. */
    let pending: Draft | undefined;
    const settle = async (answer?: string): Promise<Draft> => {
      const draft = await withAfterFrame(source, pending!, answer);
      // Without a new screenshot the agent goes on from the one that it has.
      [seen, pending] = [draft.after ?? seen, undefined];
      return draft;
    };
    for await (const { role, content } of jsonValues<Message>(source.file, '$.*')) {
      const text = typeof content === 'string' ? content : (content?.[0]?.text ?? '');
      if (pending) yield settle(role === 'user' ? text : '');
      if (role === 'user') {
        if (!COMPLAINT.test(text)) observation = text;
        task ??= text.split('Now given a task:')[1]?.split('Please interact with')[0];
      } else if (role === 'assistant') {
        pending = { number: ++number, before: seen, task, ...actionOf(text, observation) };
      }
    }
    if (pending) yield settle();
  },
};

function screenshotOf(source: Source, number: number): RunPicture {
  return pictureBeside(source, `screenshot${number}.png`);
}

/** An observation always comes with a screenshot, so one that is missing there has been lost, and reading it says so. */
async function withAfterFrame(source: Source, draft: Draft, answer?: string): Promise<Draft> {
  const after = screenshotOf(source, draft.number + 1);
  const name = nameOf(after.name);
  if (answer?.startsWith('Observation:') || (await hasFileBeside(source, name))) return { ...draft, after };
  const cause =
    answer === undefined
      ? 'the run stopped there'
      : answer.startsWith('Format ERROR')
        ? "it could not read the agent's reply"
        : 'the action raised an error';
  return { skipped: `WebVoyager took no screenshot after it (${name}): ${cause}.`, ...draft };
}

function actionOf(reply: string, observation: string): Partial<Draft> {
  const command = (reply.split('Action:')[1] ?? '').split(/Thought:|Observation:/)[0]!.trim();
  for (const [type, pattern] of COMMANDS) {
    const match = pattern.exec(command);
    if (!match) continue;
    const { mark, text, direction } = match.groups ?? {};
    const [key, url] = [
      type === 'type' ? 'Enter' : undefined,
      type === 'navigate' ? 'https://www.google.com/' : undefined,
    ];
    return { action: { type, target: mark && wordsOfMark(mark, observation), text, direction, key, url } };
  }
  return { skipped: command.includes('ANSWER') ? ENDS_THE_RUN : NO_ACTION };
}

/**
 * An observation lists its marks as `[2]: <button> "Search";`, or in text mode as `[2] button 'Search'`.
 * The agent drops all but its last few lists.
 */
function wordsOfMark(mark: string, observation: string): string | undefined {
  const listed = /^(?:: (?:<\w+> )?"([^"]+)"| \w+ '([^'\n]+)')/.exec(observation.split(`[${mark}]`)[1] ?? '');
  return listed?.[1] ?? listed?.[2];
}
