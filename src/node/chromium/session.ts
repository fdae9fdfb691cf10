import { sep } from 'node:path';
import type { Browser, JSHandle } from 'playwright-core';
import type * as remote from '../../browser/remote.js';
import type { Reply } from '../../browser/worker/protocol.js';
import { asCriticError, CriticError } from '../../core/errors.js';
import type { LiveStep } from '../../core/live/signals.js';
import type { LoadOptions, Verdict } from '../../core/types.js';
import { launchChromium } from '../launch-chromium.js';
import { modelFolder } from '../model-folder.js';
import { MODEL_PATH, servePackage, type PackageServer } from './server.js';

/** Without a GPU, Chromium runs WebGPU in software, where one verdict of the SigLIP model takes minutes. */
const VERDICT_TIMEOUT_MS = 1_800_000;

/** One headless Chromium with the critic's worker loaded in it. */
export class ChromiumSession {
  private server: PackageServer | undefined;
  private browser: Browser | undefined;
  private page!: JSHandle<typeof remote>;
  private isClosed = false;
  private readonly folder: string;

  constructor(model: LoadOptions['model']) {
    this.folder = modelFolder(model);
  }

  get isAlive(): boolean {
    return !this.isClosed && this.browser?.isConnected() === true;
  }

  async open({ threshold, onProgress }: LoadOptions): Promise<void> {
    try {
      this.server = await servePackage(this.folder);
      this.browser = await launchChromium();
      if (this.isClosed) throw new CriticError('closed', 'This critic is closed.');
      const tab = await this.browser.newPage();
      await tab.exposeFunction('reportProgress', onProgress ?? (() => {}));
      await tab.goto(this.server.origin);
      this.page = await tab.evaluateHandle<typeof remote>('import("/package/src/browser/remote.js")');
      const options = { model: MODEL_PATH, backend: 'webgpu' as const, threshold, timeoutMs: VERDICT_TIMEOUT_MS };
      this.valueOf(await this.page.evaluate((page, sent) => page.load(sent), options));
    } catch (error) {
      await this.close();
      throw asCriticError(error, 'no-backend', 'Cannot start the critic in Chromium');
    }
  }

  score(step: remote.WireStep): Promise<Verdict> {
    return this.verdictOf(this.page.evaluate((page, sent) => page.score(sent), step));
  }

  weigh(step: LiveStep): Promise<Verdict> {
    return this.verdictOf(this.page.evaluate((page, sent) => page.weigh(sent), step));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.server?.close();
    await this.browser?.close();
  }

  private async verdictOf(call: Promise<Reply<Verdict>>): Promise<Verdict> {
    const reply = await call.catch(async (error: unknown) => {
      await this.close();
      throw asCriticError(error, 'critic-failed', 'Chromium failed');
    });
    return this.valueOf(reply);
  }

  /** A message names the model's files by their paths on disk, since the caller knows nothing of the server. */
  private valueOf<Value>(reply: Reply<Value>): Value {
    if ('value' in reply) return reply.value;
    const served = `${this.server?.origin}${MODEL_PATH}`;
    throw new CriticError(reply.code, reply.message.split(served).join(this.folder + sep));
  }
}
