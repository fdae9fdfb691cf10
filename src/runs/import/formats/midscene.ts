import { base64Picture } from '../../pictures.js';
import type { RunPicture } from '../../types.js';
import { NO_ACTION, type ActionFields, type Draft, type Importer, type Source } from '../importer.js';
import { findPicture } from '../support/find-picture.js';
import { hasKeys, jsonValues, type Loose } from '../support/json.js';

/** A data URL in older dumps, and a reference in newer ones. */
type Screenshot = string | { id: string; path: string; mimeType: string; base64: string };

interface Located {
  center: number[];
  description: string;
  prompt: string;
}

interface Task {
  type: string;
  subType: string;
  errorMessage: string;
  param: {
    userInstruction: string;
    prompt: string;
    locate: Located;
    from: Located;
    start: Located;
    value: string;
    keyName: string;
    direction: string;
    scrollType: string;
    url: string;
    uri: string;
  };
  uiContext: { screenshot: Screenshot; screenshotBase64: Screenshot };
  pageContext: { screenshotBase64: Screenshot };
  recorder: { timing: string; screenshot: Screenshot }[];
  output: { element: Located; yamlFlow: { locate: string }[] };
}

export interface Execution {
  id: string;
  name: string;
  tasks: Task[];
}

/** Finds a screenshot that is stored in the same file. */
export type InlineImages = (id: string) => RunPicture | undefined;

/** The others, such as `Print_Assert_Result`, do nothing on screen. */
const TYPES = Object.entries({
  click: /Tap$|Click$|LongPress$/,
  type: /Input$/,
  key: /^KeyboardPress$|HomeButton$|RecentApps/,
  hover: /^Hover$/,
  scroll: /^Scroll$|^Swipe$|Pull/,
  drag: /^Drag/,
  navigate: /^(?:Launch|Navigate|Reload|GoForward)$/,
  back: /Back(?:Button)?$/,
  wait: /^Sleep$/,
  other: /^(?:Pinch|CursorMove|Terminate|RunAdbShell)$/,
});

export const midscene: Importer = {
  name: 'Midscene dump',
  recognises: ({ head }) => hasKeys(head, 'executions', 'tasks'),
  async *read(source) {
    const images = new Map<string, unknown>();
    if (/^\s*\{\s*"dump"/.test(source.head)) {
      for await (const all of jsonValues<Record<string, string>>(source.file, '$.images')) {
        for (const [id, image] of Object.entries(all)) images.set(id, image);
      }
    }
    const executions = jsonValues<Execution>(source.file, '$.executions.*', '$.dump.executions.*');
    yield* midsceneDrafts(source, executions, (id) =>
      images.has(id) ? base64Picture(String(images.get(id)), `${source.path}, image ${id}`) : undefined,
    );
  },
};

export async function* midsceneDrafts(
  source: Source,
  executions: AsyncIterable<Loose<Execution>> | Iterable<Loose<Execution>>,
  inline: InlineImages,
): AsyncGenerator<Draft> {
  let number = 0;
  const pictureOf = async (shot: Loose<Screenshot> | undefined): Promise<RunPicture | undefined> => {
    if (!shot) return undefined;
    const { id = '', path, mimeType, base64 } = typeof shot === 'string' ? { base64: shot } : shot;
    if (base64) return base64Picture(base64, `${source.path}, step ${number}`);
    return inline(id) ?? findPicture(source, [path ?? `screenshots/${id}.${mimeType?.split('/')[1]}`]);
  };

  for await (const { name, tasks = [] } of executions) {
    const instruction = tasks.find((task) => task?.param?.userInstruction)?.param?.userInstruction;
    for (const [index, task] of tasks.entries()) {
      if (!task?.type?.startsWith('Action')) continue;
      number++;
      const recorded = (timing: string): Loose<Screenshot> | undefined =>
        task.recorder?.findLast((record) => record?.timing?.startsWith(timing))?.screenshot;
      const { uiContext, pageContext } = task;
      const seen = uiContext?.screenshot ?? uiContext?.screenshotBase64 ?? pageContext?.screenshotBase64;
      const action = actionOf(task, tasks[index - 1] ?? {});
      yield {
        number,
        before: await pictureOf(recorded('before') ?? seen),
        after: await pictureOf(recorded('after')),
        task: typeof instruction === 'string' ? instruction : name,
        note: task.errorMessage && `Midscene reported: ${task.errorMessage.slice(0, 300)}`,
        ...(action ? { action } : { skipped: NO_ACTION }),
      };
    }
  }
}

/** Older dumps keep the point and the words in the task that located the element, or in the plan. */
function actionOf({ subType = '', param }: Loose<Task>, previous: Loose<Task>): ActionFields | undefined {
  const type = TYPES.find(([, pattern]) => pattern.test(subType))?.[0];
  if (!type) return undefined;
  if (type === 'navigate') return { type, url: typeof param === 'string' ? param : (param?.url ?? param?.uri) };
  const located = previous.subType === 'Locate' ? previous : undefined;
  const element = param?.locate ?? param?.from ?? param?.start ?? located?.output?.element;
  const planned = element && previous.output?.yamlFlow?.[0]?.locate;
  const target = [element?.description, element?.prompt, located?.param?.prompt, planned].find(
    (words) => words && typeof words === 'string',
  );
  const [x, y] = element?.center ?? [];
  const edge = /(?:Top|Bottom|Left|Right)$/.exec(param?.scrollType ?? '')?.[0];
  return {
    type,
    x,
    y,
    target,
    text: type === 'type' ? (param?.value ?? '') : undefined,
    key: type === 'key' ? [param?.keyName ?? param?.value ?? subType].flat().join('+') : undefined,
    direction:
      subType === 'Scroll' ? (edge?.replace('Top', 'up').replace('Bottom', 'down') ?? param?.direction) : undefined,
  };
}
