import type { ActionFields, Importer } from '../importer.js';
import { pictureBeside } from '../support/find-picture.js';
import { hasKeys, jsonValues } from '../support/json.js';

export const onlineMind2Web: Importer = {
  name: 'Online-Mind2Web',
  recognises: ({ head }) => hasKeys(head, 'task', 'action_history'),
  async *read(source) {
    for await (const run of jsonValues<{ task: string; action_history: string[] }>(source.file, '$')) {
      for (const [number, action = ''] of (run.action_history ?? []).entries()) {
        const [before, after] = [number, number + 1].map((frame) =>
          pictureBeside(source, `trajectory/${frame}_full_screenshot.png`),
        );
        yield { number, before, after, task: run.task, action: actionOf(action) };
      }
    }
  },
};

/** As in `<input placeholder="Search"> -> TYPE shoes`. */
function actionOf(action: string): ActionFields {
  const [element = '', operation = ''] = action.split(' -> ');
  const [, verb = '', value = ''] = /^([a-z]*):? ?(.*)/is.exec(operation)!;
  const target = /(?:aria-label|placeholder|title)="([^"]+)"/.exec(element)?.[1];
  if (/^(?:type|select)$/i.test(verb)) return { type: verb, target, text: value };
  if (/^press$/i.test(verb)) return { type: 'key', target, key: value };
  return { type: /^(?:click|hover|scroll)$/i.test(verb) ? verb : 'other', target };
}
