import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { access, mkdir, open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CriticError } from '../core/errors.js';
import { describeValue } from '../core/input.js';
import { actionWithout, hide, verdictWithout } from '../core/text/secrets.js';
import type { Action, Frame, Verdict } from '../core/types.js';
import type { Shot } from '../core/watch/platform.js';
import { inPicturePixels } from '../core/watch/reviewer.js';
import { digestOf } from '../runs/bytes.js';
import { STEP_FORMAT } from '../runs/step-file.js';
import { causeOf } from './files.js';
import { loadDecoder } from './pictures.js';

const LINE_FEED = 10;
/** No longer than the shortest secret, so that a line which is written over does not grow. */
const NARROW_MARK = '***';

interface Told {
  action: Action;
  task?: string;
  verdict: Verdict;
}

const recordings = new Map<string, Recording>();

function withoutSecrets<Line extends Told>(line: Line, secrets: ReadonlySet<string>, mark?: string): Line {
  const { action, task, verdict } = line;
  return {
    ...line,
    action: actionWithout(action, secrets, mark),
    task: typeof task === 'string' ? hide(task, secrets, mark) : undefined,
    verdict: verdictWithout(verdict, secrets, mark),
  };
}

function scrubbed(line: string, secrets: ReadonlySet<string>): string {
  try {
    return JSON.stringify(withoutSecrets(JSON.parse(line), secrets, NARROW_MARK));
  } catch {
    // A full disk cut the line short.
    return hide(line, secrets, NARROW_MARK);
  }
}

/** This process's episode in a folder's step file. Other processes may append to the file at the same time. */
export class Recording {
  private readonly episode = `${new Date().toISOString().slice(0, 19)}Z-${randomUUID().slice(0, 8)}`;
  private readonly path: string;
  private readonly secrets = new Set<string>();
  /** How many of the secrets the lines written so far are known to be free of. */
  private knownSecrets = 0;
  private steps = 0;
  private queue: Promise<unknown> = Promise.resolve();

  /** Throws unless the folder can be written to now. */
  static async open(folder: unknown): Promise<Recording> {
    if (typeof folder !== 'string' || !folder.trim()) {
      throw new CriticError('bad-input', `record must be the path of a folder, not ${describeValue(folder)}.`);
    }
    try {
      await mkdir(join(folder, 'frames'), { recursive: true });
      await access(join(folder, 'frames'), constants.W_OK);
      await (await open(join(folder, 'steps.jsonl'), 'a')).close();
      const real = await realpath(folder);
      if (!recordings.has(real)) recordings.set(real, new Recording(real));
      return recordings.get(real)!;
    } catch (cause) {
      throw new CriticError('bad-input', `Cannot record to ${folder}: ${causeOf(cause)}.`, { cause });
    }
  }

  private constructor(private readonly folder: string) {
    this.path = join(folder, 'steps.jsonl');
  }

  /** Never rejects, since the action has run by now. It gives words for a failure, and warns of it. */
  add(step: Told & Record<'before' | 'after', Shot<Frame>>, secrets: Iterable<string>): Promise<string | undefined> {
    const write = async (): Promise<undefined> => {
      for (const secret of secrets) this.secrets.add(secret);
      if (this.steps > 0 && this.knownSecrets < this.secrets.size) await this.scrub();
      this.knownSecrets = this.secrets.size;
      const before = await this.addFrame(step.before.picture);
      const after = await this.addFrame(step.after.picture);
      const { episode } = this;
      const told = { action: inPicturePixels(step.action, step.before), task: step.task, verdict: step.verdict };
      const line = { stepFormat: STEP_FORMAT, id: `${episode}/${++this.steps}`, episode, before, after, ...told };
      await this.append(JSON.stringify(withoutSecrets(line, this.secrets)));
    };
    const writing = this.queue.then(write).catch((error: unknown) => {
      const failure = `the step could not be recorded to ${this.folder}: ${causeOf(error)}`;
      process.emitWarning(failure, 'VisCritic');
      return failure;
    });
    this.queue = writing;
    return writing;
  }

  /** Named by its content, so that no writer can spoil another's, and a page that stands still is kept once. */
  private async addFrame({ data, width, height }: Frame): Promise<string> {
    const sharp = await loadDecoder();
    const png = await sharp(data, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer();
    const name = `frames/${await digestOf(png)}.png`;
    const part = join(this.folder, `${name}.${randomUUID()}.part`);
    try {
      await writeFile(part, png);
      await rename(part, join(this.folder, name));
    } finally {
      await rm(part, { force: true });
    }
    return name;
  }

  private async append(line: string): Promise<void> {
    const file = await open(this.path, 'a+');
    try {
      const { size } = await file.stat();
      const { buffer: last } = await file.read(Buffer.from([LINE_FEED]), 0, 1, Math.max(size - 1, 0));
      // A writer that was killed, or an editor, may have left the last line open.
      await file.appendFile(`${last[0] === LINE_FEED ? '' : '\n'}${line}\n`);
    } finally {
      await file.close();
    }
  }

  /** A task may name a password steps before it is typed. Such lines are written over in place, at their own length. */
  private async scrub(): Promise<void> {
    const file = await open(this.path, 'r+');
    try {
      const content = await file.readFile();
      const opening = `{"stepFormat":${STEP_FORMAT},"id":"${this.episode}/`;
      for (let start = content.indexOf(opening); start >= 0; start = content.indexOf(opening, start + 1)) {
        const old = content.subarray(start, content.indexOf(LINE_FEED, start));
        const fresh = Buffer.from(scrubbed(old.toString(), this.secrets));
        const padded = Buffer.alloc(old.length, ' ');
        if (fresh.copy(padded) === fresh.length && !padded.equals(old)) await file.write(padded, 0, old.length, start);
      }
    } finally {
      await file.close();
    }
  }
}
