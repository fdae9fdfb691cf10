import { fileURLToPath } from 'node:url';

/** A place under the checkout's `.cache`, which one command can always fill again. */
export function cachePath(path: string): string {
  return fileURLToPath(new URL(`../../.cache/${path}`, import.meta.url));
}
