import { stat } from 'node:fs/promises';
import { CriticError } from '../core/errors.js';

/** Compares the files themselves, so that a link or another spelling of the path is caught too. */
export async function refuseToOverwrite(option: string, output: string, inputs: string[]): Promise<void> {
  const identify = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => undefined,
    );
  const existing = await identify(output);
  if (existing && (await Promise.all(inputs.map(identify))).includes(existing)) {
    throw new CriticError('bad-input', `${option} ${output} would overwrite the input. Choose another name.`);
  }
}
