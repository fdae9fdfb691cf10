import { diskFolder, diskPath } from '../../src/node/disk-folder.js';
import { decodeStep } from '../../src/node/step-files.js';
import { importRuns } from '../../src/runs/import/import-runs.js';

/** A trace's steps, each with the colour under its point before and after. */
export async function coloursOf(trace) {
  const steps = [];
  for await (const entry of importRuns(diskFolder, diskPath(trace))) {
    const { x, y } = entry.action ?? {};
    const colourOf = ({ data, width }) => {
      const [red, , blue] = data.subarray(4 * (Math.round(y) * width + Math.round(x)));
      return red > blue + 100 ? 'red' : blue > red + 100 ? 'blue' : 'other';
    };
    const frames = x === undefined || 'skipped' in entry ? undefined : await decodeStep(entry);
    steps.push({ ...entry, colours: frames && [frames.before, frames.after].map(colourOf) });
  }
  return steps;
}
