import type { Page } from 'playwright-core';
import { CriticError } from '../../core/errors.js';
import type { Critic, Frame } from '../../core/types.js';
import { guard } from '../../core/watch/time.js';
import type { Validator } from '../../core/watch/watcher.js';
import { trackCircles } from '../circles.js';
import { watchPage, type PageWatcher } from '../playwright/watch-page.js';
import type { Statement } from './expect-tool.js';
import type { Move } from './moves.js';
import type { Judgement } from './result.js';
import { hiding } from './secrets.js';

/** The longest that the critic may hold up an action, and again its result. */
const LIMIT_MS = 20_000;

export interface JudgeOptions {
  /** It may still be loading, or fail to load. */
  critic(): Promise<Critic<Frame>>;
  record?: string;
}

export interface Attempt extends Statement {
  page: Page;
  describe(): Move | Promise<Move>;
  perform(): Promise<void>;
  /** The texts that the agent types by name and must never read. */
  secrets: Record<string, string>;
  signal: AbortSignal;
}

/** Judges one agent's actions, with a watcher for each tab. */
export class Judge {
  private readonly watchers = new Map<Page, PageWatcher>();
  private readonly noteVisit = trackCircles();

  constructor(private readonly options: JudgeOptions) {}

  /** If it rejects, `perform` may not have been called. An action that throws is judged too. */
  async judge(attempt: Attempt): Promise<Judgement> {
    const { task, target, expect, secrets } = attempt;
    const overdue = new AbortController();
    const startClock = (): NodeJS.Timeout => setTimeout(() => overdue.abort(), LIMIT_MS);
    const signal = AbortSignal.any([attempt.signal, overdue.signal]);
    let clock = startClock();
    let hasThrown = false;
    const perform = async (): Promise<void> => {
      clearTimeout(clock);
      await attempt.perform().catch(() => (hasThrown = true));
      clock = startClock().unref();
    };
    const distrustUnfinished: Validator = ({ verdict }) =>
      hasThrown && verdict.ok
        ? { source: 'action', detail: 'Playwright could not finish the action', outcome: 'no-op', confidence: 0.8 }
        : undefined;

    try {
      const { action, validators = [], ...timing } = await guard(Promise.resolve(attempt.describe()), signal);
      const watcher = await guard(this.watcherOf(attempt), signal);
      const isSecret = action.type === 'type' && Object.hasOwn(secrets, action.text ?? '');
      const meant = { ...action, target: action.target ?? target, ...(isSecret && { text: secrets[action.text!] }) };
      const step = await watcher.step(meant, perform, {
        ...timing,
        task,
        expect,
        signal,
        validators: [distrustUnfinished, ...validators],
      });
      const { verdict, mayHaveSubmitted, state } = step;
      return { verdict, mayHaveSubmitted, isCircling: this.noteVisit({ action: step.action, ok: verdict.ok, state }) };
    } catch (error) {
      throw overdue.signal.aborted ? new CriticError('timeout', 'The critic did not answer in time.') : error;
    } finally {
      clearTimeout(clock);
    }
  }

  /** Stops looking at the tabs, which may outlive this agent. */
  async close(): Promise<void> {
    await Promise.all([...this.watchers.keys()].map((page) => this.forget(page)));
  }

  private async watcherOf({ page, secrets }: Attempt): Promise<PageWatcher> {
    const { critic, record } = this.options;
    const loaded = await critic();
    if (!this.watchers.has(page)) {
      this.watchers.set(page, watchPage(hiding(loaded, Object.values(secrets)), page, { record }));
      page.on('close', this.forget);
    }
    return this.watchers.get(page)!;
  }

  private readonly forget = async (page: Page): Promise<void> => {
    const watcher = this.watchers.get(page);
    this.watchers.delete(page);
    page.off('close', this.forget);
    await watcher?.close();
  };
}
