import { readFile } from 'node:fs/promises';
import { messageOf } from '../../core/errors.js';
import { launchChromium } from '../../node/launch-chromium.js';
import { timeSiglipPass } from '../../node/siglip/time-pass.js';
import type { Contestant } from './race.js';

export interface Peer {
  contestant: Contestant;
  close(): unknown;
}

/** As its Node interface runs it: a process that decodes both files, and must write a picture of what differs. */
export async function openOdiff(): Promise<Contestant> {
  const { compare } = await import('odiff-bin').catch((cause: unknown) => {
    throw new Error('npm install odiff-bin', { cause });
  });
  return ({ files }) =>
    () =>
      compare(files.before, files.after, `${files.after}.diff.png`);
}

/** The page holds one still picture, the least that a page can ask of a screenshot. */
export async function openScreenshot(): Promise<Peer> {
  const browser = await launchChromium(['--disable-gpu']);
  const page = await browser.newPage();
  return {
    async contestant({ after: { width, height }, files }) {
      await page.setViewportSize({ width, height });
      const source = `data:image/png;base64,${await readFile(files.after, 'base64')}`;
      await page.setContent(`<body style="margin:0;overflow:hidden"><img src="${source}">`);
      await page.screenshot();
      return () => page.screenshot();
    },
    close: () => browser.close(),
  };
}

/** One for each frame, which is what the paper's light design costs. It takes seconds, so it is timed once. */
export async function timeSiglipPasses(): Promise<number> {
  const pass = await timeSiglipPass(2);
  if (pass === undefined) throw new Error('npm install @huggingface/transformers, then viscritic pull siglip');
  return 2 * pass;
}

/** Gives nothing, and notes why, where the peer cannot run. */
export function ifAvailable<Value>(
  name: string,
  opening: Promise<Value>,
  missing: Record<string, string>,
): Promise<Value | undefined> {
  return opening.catch((error: unknown) => void (missing[name] = messageOf(error)));
}
