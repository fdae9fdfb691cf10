import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, stat, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { CriticError } from '../core/errors.js';
import { digestOf } from '../runs/bytes.js';
import type { PictureBytes } from '../runs/pictures.js';
import { formatStep } from '../runs/step-file.js';
import type { RunStep } from '../runs/types.js';
import { causeOf } from './files.js';

/** Writes `steps.jsonl` and `frames/`. Frames are named by their content, so no name from a run reaches the disk. */
export class StepFolder {
  readonly path: string;
  private handle?: FileHandle;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'steps.jsonl');
  }

  async add(step: RunStep, pictures: { before: PictureBytes; after: PictureBytes }): Promise<void> {
    try {
      if (!this.handle) await mkdir(join(this.folder, 'frames'), { recursive: true });
      this.handle ??= await open(`${this.path}.part`, 'w');
      const [before, after] = [await this.addFrame(pictures.before), await this.addFrame(pictures.after)];
      await this.handle.appendFile(formatStep({ ...step, before, after }));
    } catch (cause) {
      throw this.unwritable(cause);
    }
  }

  /** An earlier step file may hold someone's labels. If it differs it is kept, and its new name is returned. */
  async finish(): Promise<string | undefined> {
    if (!this.handle) return undefined;
    return this.replaceEarlier(this.handle).catch((cause: unknown) => Promise.reject(this.unwritable(cause)));
  }

  async discard(): Promise<void> {
    // After a failed write, closing may fail too, and would hide the first error.
    await this.handle?.close().catch(() => {});
    if (this.handle) await rm(`${this.path}.part`, { force: true });
  }

  private async replaceEarlier(handle: FileHandle): Promise<string | undefined> {
    await handle.close();
    const earlier = (await sizeOf(this.path)) ? await hashOf(this.path) : undefined;
    const backup =
      earlier && earlier !== (await hashOf(`${this.path}.part`)) ? `${this.path}.${earlier}.bak` : undefined;
    if (backup) await rename(this.path, backup);
    await rename(`${this.path}.part`, this.path);
    return backup;
  }

  private unwritable(cause: unknown): CriticError {
    return new CriticError('bad-input', `Cannot write to ${this.folder}: ${causeOf(cause)}.`, { cause });
  }

  private async addFrame({ bytes, format }: PictureBytes): Promise<string> {
    const name = `frames/${await digestOf(bytes)}.${format}`;
    const path = join(this.folder, name);
    // The size tells a frame that is already there from one that an interruption cut.
    if ((await sizeOf(path)) !== bytes.length) await writeFile(path, bytes);
    return name;
  }
}

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex').slice(0, 8);
}
