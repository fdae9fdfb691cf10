import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { diskFolder, diskPath } from '../../src/node/disk-folder.js';
import { decodeStep } from '../../src/node/step-files.js';
import { importRuns } from '../../src/runs/import/import-runs.js';
import { scratchFolder } from '../support/screens.js';

// Frames are 200 by 100 and of one shade, so a step's two shades show that its frames are the right ones.
export const frame = (shade, width = 200, height = 100) =>
  sharp({ create: { width, height, channels: 3, background: { r: shade, g: shade, b: shade } } })
    .png()
    .toBuffer();
export const [A, B, C] = await Promise.all([10, 20, 30].map((shade) => frame(shade)));
export const dataUrl = (png) => `data:image/png;base64,${png.toString('base64')}`;
export const json = JSON.stringify;
export const skipped = (why = '') => ({ skipped: expect.stringContaining(why) });
export const error = (cause) => ({ error: expect.stringMatching(cause) });
export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

const scratch = scratchFolder();
let folders = 0;

/** Writes the files into a new folder called `run`, and imports it, or the `paths` in it. */
export async function imported(files, { paths = ['.'], ...options } = {}) {
  const root = join(scratch, String(folders++), 'run');
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), content);
  }
  const runs = paths.map((path) => diskPath(join(root, path)));
  const found = [];
  for await (const entry of importRuns(diskFolder, runs, options)) {
    if ('skipped' in entry) found.push(entry);
    else if ('error' in entry) found.push({ error: entry.error.message });
    else {
      const seen = ({ before, after }) => ({ ...entry, frames: [before.data[0], after.data[0]] });
      found.push(await decodeStep(entry).then(seen, (error) => ({ error: error.message })));
    }
  }
  return found;
}

export const browserUseHistory = json({
  history: [
    {
      model_output: { action: [{ click: { index: 4 } }, { click: { index: 5 } }] },
      result: [{ metadata: { click_x: 30, click_y: 40 } }, {}],
      state: { screenshot_path: 'C:\\gone\\step_1.png', interacted_element: [{ ax_name: 'Cart' }] },
      state_message: '<user_request>\nBuy tea\n</user_request>',
    },
    { model_output: { action: [{ input_text: { text: 'tea' } }] }, state: { screenshot: B.toString('base64') } },
    { model_output: { action: [{ done: { text: 'Done' } }] }, state: { screenshot_path: '/gone/step_3.png' } },
  ],
});
export const browserUse = {
  'history.json': browserUseHistory,
  'screenshots/step_1.png': A,
  'screenshots/step_3.png': C,
};
