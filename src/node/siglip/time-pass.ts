import * as runtime from 'onnxruntime-web';
import { modelFolder, openModelOnDisk } from '../model-folder.js';
import { findTowers, libraryPath } from './locations.js';
import { openTowersOnDisk } from './open-towers.js';

/**
 * The mean milliseconds of one plain pass of the vision tower, at the size it was trained on, after a small pass to
 * warm up. Undefined if the model has not been pulled. It takes one WASM thread, unless the process has chosen more.
 */
export async function timeSiglipPass(passes = 1): Promise<number | undefined> {
  const head = modelFolder('siglip');
  const checkpoint = (await openModelOnDisk(head)).manifest.siglip!;
  let folder: string;
  try {
    libraryPath();
    folder = findTowers(checkpoint, head);
  } catch {
    return undefined;
  }
  runtime.env.wasm.numThreads ??= 1;
  const towers = await openTowersOnDisk(folder, { checkpoint, runtime, backend: 'wasm' });
  const encode = (side: number): Promise<unknown> =>
    towers.encodePictures([{ pixels: new Int32Array(side * side).fill(-1), width: side, height: side }]);
  try {
    await encode(2 * towers.patch);
    const started = performance.now();
    for (let pass = 0; pass < passes; pass++) await encode(towers.grid * towers.patch);
    return (performance.now() - started) / passes;
  } finally {
    await towers.close();
  }
}
