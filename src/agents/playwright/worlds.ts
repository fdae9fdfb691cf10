import type { CDPSession, Frame, JSHandle } from 'playwright-core';
import { devToolsOf } from './devtools.js';

const WORLD_NAME = 'viscritic';

type Methods = Record<string, (argument: unknown) => unknown>;

/** An object that lives in a page. Arguments and results are plain data. */
export interface Remote {
  call(method: string, argument?: unknown): Promise<unknown>;
  release(): Promise<unknown>;
}

/** Two places to run code in a frame's present document. */
export interface Worlds {
  /** Among the page's scripts. */
  inPage(expression: string): Promise<Remote>;
  /** With the page's DOM, and with globals that its scripts can neither see nor change, where the browser allows. */
  apart(expression: string): Promise<Remote>;
  /** Whether the browser does allow that. */
  isIsolated: boolean;
  close(): Promise<unknown>;
}

function resultOf<Result>(answer: {
  result: Result;
  exceptionDetails?: { exception?: { description?: string } };
}): Result {
  if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.exception?.description?.split('\n')[0]);
  return answer.result;
}

/** Unlike Playwright's `evaluate`, this needs nothing of the page's globals, and does not pass for a user's gesture. */
async function overDevTools(session: CDPSession, expression: string, contextId?: number): Promise<Remote> {
  const { objectId = '' } = resultOf(await session.send('Runtime.evaluate', { expression, contextId, silent: true }));
  return {
    async call(method, value) {
      const answer = await session.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration: `function (a) { return this.${method}(a); }`,
        arguments: [{ value }],
        returnByValue: true,
        awaitPromise: true,
        silent: true,
      });
      return resultOf(answer).value;
    },
    release: () => session.send('Runtime.releaseObject', { objectId }),
  };
}

async function overPlaywright(frame: Frame, expression: string): Promise<Remote> {
  const handle: JSHandle<Methods> = await frame.evaluateHandle(expression);
  return {
    call: (method, value) => handle.evaluate((object, call) => object[call.method](call.value), { method, value }),
    release: () => handle.dispose(),
  };
}

/** Of the frames inside a page, only one with a process of its own has a session. */
async function sessionOf(frame: Frame): Promise<{ session?: CDPSession; close(): Promise<unknown> }> {
  const page = frame.page();
  if (frame === page.mainFrame()) return { session: await devToolsOf(page), close: async () => {} };
  const session = await page
    .context()
    .newCDPSession(frame)
    .catch(() => undefined);
  return { session, close: async () => session?.detach() };
}

async function apartIn(session: CDPSession, frameId: string, expression: string): Promise<Remote> {
  // Asking by the same name gives the same world again.
  const world = await session.send('Page.createIsolatedWorld', { frameId, worldName: WORLD_NAME });
  return overDevTools(session, expression, world.executionContextId);
}

/** Runs apart from the page's scripts in a frame that has a session, and in up to `most` frames of its process. */
export async function apartInEach(
  frame: Frame,
  expression: string,
  most: number,
): Promise<{ remotes: Remote[]; close(): Promise<unknown> }> {
  const { session, close } = await sessionOf(frame);
  const answer = await session?.send('Page.getFrameTree').catch(() => undefined);
  if (!session || !answer) return { remotes: [], close };
  const idsIn = ({ frame: { id }, childFrames = [] }: typeof answer.frameTree): string[] => [
    id,
    ...childFrames.flatMap(idsIn),
  ];
  const ids = idsIn(answer.frameTree).slice(0, most);
  // A frame may go meanwhile.
  const started = await Promise.all(ids.map((id) => apartIn(session, id, expression).catch(() => [])));
  return { remotes: started.flat(), close };
}

export async function worldsOf(frame: Frame): Promise<Worlds> {
  const { session, close } = await sessionOf(frame);
  if (!session) {
    const run = (expression: string): Promise<Remote> => overPlaywright(frame, expression);
    return { inPage: run, apart: run, isIsolated: false, close };
  }
  return {
    inPage: (expression) => overDevTools(session, expression),
    async apart(expression) {
      const { frameTree } = await session.send('Page.getFrameTree');
      return apartIn(session, frameTree.frame.id, expression);
    },
    isIsolated: true,
    close,
  };
}
