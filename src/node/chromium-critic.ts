import { types } from 'node:util';
import type { WirePicture } from '../browser/remote.js';
import { checkFrame, checkLoadOptions } from '../core/input.js';
import { checkStep } from '../core/step.js';
import type { Critic, Frame, LoadOptions } from '../core/types.js';
import { createQueue } from '../model/queue.js';
import { ChromiumSession } from './chromium/session.js';

function base64Of({ buffer, byteOffset, byteLength }: Frame['data']): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
}

function toWire(picture: Frame | Uint8Array, name: string): WirePicture {
  if (types.isUint8Array(picture)) return { base64: base64Of(picture) };
  const { data, width, height } = checkFrame(picture, name);
  return { base64: base64Of(data), size: { width, height } };
}

/** Runs the browser's own worker on WebGPU in a headless Chromium, which is started again if it crashes. */
export async function loadChromiumCritic(options: LoadOptions): Promise<Critic<Frame | Uint8Array>> {
  const { model, threshold, signal, onProgress } = checkLoadOptions(options);
  const queue = createQueue();
  let session = new ChromiumSession(model);

  async function close(): Promise<void> {
    await Promise.all([queue.close(), session.close()]);
  }

  async function revive(): Promise<void> {
    if (session.isAlive) return;
    void session.close();
    session = new ChromiumSession(model);
    await session.open({ threshold });
  }

  try {
    await queue.run(() => session.open({ threshold, onProgress }), signal);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    backend: 'webgpu',
    threshold,
    close,
    async score(step, callOptions) {
      const { before, after, ...meant } = checkStep(step);
      return queue.run(async () => {
        await revive();
        const pictures = { before: toWire(before, 'The before picture'), after: toWire(after, 'The after picture') };
        return session.score({ ...pictures, ...meant });
      }, callOptions?.signal);
    },
    weigh: (step, callOptions) => queue.run(() => revive().then(() => session.weigh(step)), callOptions?.signal),
  };
}
