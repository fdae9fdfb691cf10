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

export async function worldsOf(frame: Frame): Promise<Worlds> {
  const page = frame.page();
  const isTop = frame === page.mainFrame();
  // Of the other frames, only one with a process of its own has a session.
  const session = await (isTop
    ? devToolsOf(page)
    : page
        .context()
        .newCDPSession(frame)
        .catch(() => undefined));
  if (!session) {
    const run = (expression: string): Promise<Remote> => overPlaywright(frame, expression);
    return { inPage: run, apart: run, close: async () => {} };
  }
  return {
    inPage: (expression) => overDevTools(session, expression),
    async apart(expression) {
      const { frameTree } = await session.send('Page.getFrameTree');
      // Asking by the same name gives the same world again.
      const world = await session.send('Page.createIsolatedWorld', {
        frameId: frameTree.frame.id,
        worldName: WORLD_NAME,
      });
      return overDevTools(session, expression, world.executionContextId);
    },
    close: async () => isTop || session.detach(),
  };
}
