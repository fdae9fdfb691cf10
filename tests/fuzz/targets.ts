import sharp from 'sharp';
import { Random } from '../../lab/support/random.js';
import { parseAction } from '../../src/core/action.js';
import { CriticError } from '../../src/core/errors.js';
import { readPictureHeader } from '../../src/core/picture-header.js';
import { importRuns } from '../../src/runs/import/import-runs.js';
import { readActionText } from '../../src/runs/import/support/online-mind2web-actions.js';
import { readPyautogui } from '../../src/runs/import/support/pyautogui.js';
import { listedFolder } from '../../src/runs/listed-folder.js';
import { readStepPictures } from '../../src/runs/pictures.js';
import { aitwRecord } from '../runs/aitw-record.js';
import { EDGE_BYTES, mutate } from './mutate.js';

interface Target {
  samples: Buffer[];
  pieces: Buffer[];
  /** Returns, or throws a `CriticError`. */
  read(input: Buffer): unknown;
}

const texts = (...items: string[]): Buffer[] => items.map((item) => Buffer.from(item));
const SIGNS = texts(
  ...'()[]{}"\'`“”「」\\,.=:;#*+-| \n\0\u2028é1a',
  '"""',
  '1e999',
  '__proto__',
  'constructor',
  ' -> ',
  ' with ',
);
const canvas = (channels: 3 | 4) => sharp({ create: { width: 9, height: 7, channels, background: '#1238' } });
const pictures = [
  canvas(3).png(),
  canvas(3).jpeg(),
  canvas(3).jpeg({ progressive: true }),
  canvas(3).webp(),
  canvas(3).webp({ lossless: true }),
  canvas(4).webp(),
];

async function importFile(name: string, bytes: Buffer): Promise<void> {
  const file = { size: bytes.length, read: async (start?: number, end?: number) => bytes.subarray(start, end) };
  for await (const entry of importRuns(listedFolder([[name, () => file]]), name)) {
    if ('error' in entry) throw entry.error;
    if (!('skipped' in entry)) await readStepPictures(entry);
  }
}

function checked({ action, damaged }: ReturnType<typeof readPyautogui>): unknown {
  if (damaged) throw new CriticError('bad-action', damaged);
  return action && parseAction(action);
}

export const TARGETS: Record<string, Target> = {
  'action-strings': {
    samples: texts(
      'CLICK(412, 88)',
      'TYPE(40, 8, "Lis\\u0062on", key=[3, 4])',
      'scroll(direction="down")',
      'double click on the “Save” button at (40, 8).',
      'type "x" into the Email field',
      "fill the Email box with 'a'",
      'select Red from the Colour list',
      'press ctrl + s',
      'swipe the left sidebar upwards',
      'go to www.example.com/a',
      '{"type":"click","box":[1,2,3,4],"target":"Save"}',
    ),
    pieces: SIGNS,
    read: (input) => parseAction(input.toString()),
  },
  pyautogui: {
    samples: texts(
      'import pyautogui as p\n# Click on Save\np.click(x=5, y=6)  # here\ntime.sleep(1)',
      'pyautogui.typewrite("""a\\n\\x41\\U0001f600""", interval=0.01); pyautogui.press(["enter"])',
      "pyautogui.keyDown('ctrl')\npyautogui.keyDown('s')\npyautogui.keyUp('s')\npyautogui.hotkey(*['ctrl', 'a'])",
      'a, b = 1, -2\nt = (a, b)\npyautogui.moveTo(t)\npyautogui.mouseDown()\npyautogui.dragRel(t[0], 3 * 2)',
      "t = base64.b64decode('w6k=').decode('utf-8')\npyperclip.copy(t)\npyautogui.hotkey('ctrl', 'v')",
      "for c in f'{x}':\n  pyautogui.press(c)\npyautogui.scroll(-3, 1, 2)",
    ),
    pieces: [...SIGNS, ...texts("press('a')\n", 'write(t)\n', 'click()#\n', 'a,', 'a=a,a\n')],
    read: (input) => checked(readPyautogui(input.toString())),
  },
  'online-mind2web': {
    samples: texts(
      "CLICK coords(9, 2) -> click the 'Explore' button | SUCCESS",
      'page -> NAVIGATE -> open https://example.com/ | FAILED',
      'TYPE link "A" -> fill it with "b", then press Enter',
      '<input placeholder="From"> -> TYPE Oslo',
      'PRESS_KEY page -> press the Tab key',
      'type_at(x=4, y=8, text="a")',
    ),
    pieces: SIGNS,
    read: (input) => checked(readActionText(input.toString())),
  },
  tfrecord: {
    // A large step number leaves room for a long length to be written over it.
    samples: [0, 2 ** 50].map((first) =>
      Buffer.concat([4, 3, 10].map((type, step) => aitwRecord(first + step, type, [0.2, 0.5], [0.8, 0.5], [2, 2]))),
    ),
    pieces: EDGE_BYTES,
    read: (input) => importFile('a.tfrecord', input),
  },
  'picture-headers': {
    samples: await Promise.all(pictures.map((picture) => picture.toBuffer())),
    pieces: EDGE_BYTES,
    read: (input) => readPictureHeader(input),
  },
};

/** The same input for the same three arguments. */
export function inputOf(target: string, seed: string, index: number): Buffer {
  return mutate(new Random(`${seed} ${index}`), TARGETS[target].samples, TARGETS[target].pieces);
}
