import type { Browser, Page } from 'playwright-core';
import { messageOf } from '../../../src/core/errors.js';
import type { App } from '../../apps/app.js';
import { launchApp } from '../../apps/launch.js';
import { keyOf, type Situation } from '../../record/moves.js';
import { Random } from '../../support/random.js';
import type { Control } from './page/targets.js';
import { choosePlan } from './plan.js';
import { runStep, type StepRunner, type StepSetting } from './step.js';
import { Tab } from './tab.js';

export type { StepRunner, WalkStep } from './step.js';

export interface WalkOptions {
  /** How many steps the runner gets, labelled or not. */
  steps: number;
  seed: string;
  /** Called for each new page, before its first step. */
  watch(page: Page): StepRunner;
}

const MOVES_IN_EPISODE = 7;
/** A walk can delete an app's data, and some apps fix a user's language at the first sign-in, so apps start afresh. */
const STEPS_IN_VISIT = 14;
const STALL_MS = 120_000;
const FRUITLESS_LIMIT = 4;
const LOCALES = ['es-ES', 'pt-BR', 'fr-FR', 'de-DE', 'ru-RU', 'tr-TR', 'ar-SA', 'zh-CN', 'ja-JP', 'ko-KR'];
/** The apps that follow the browser's language, and the locales that they have. */
const TRANSLATED: Record<string, string[] | undefined> = {
  gitea: LOCALES.filter((locale) => locale !== 'ar-SA'),
  roundcube: LOCALES,
  ihatemoney: LOCALES.filter((locale) => !['ar-SA', 'ko-KR'].includes(locale)),
  oscar: ['es-ES', 'fr-FR', 'de-DE'],
};
const SCREENS = [...Array<number[]>(8).fill([1280, 720]), [1024, 768], [1440, 900]];

type Visit = Pick<StepSetting, 'tab' | 'screen' | 'isEnglish' | 'heldOut'> & Pick<Situation, 'entries' | 'uses'>;

async function walkEpisode(
  visit: Visit,
  id: string,
  seed: string,
  run: StepRunner,
  isOver: () => boolean,
): Promise<void> {
  const { tab, entries, uses, screen } = visit;
  const situation: Situation = { targets: [], fresh: new Set(), uses, canGoBack: false, entries };
  const entry = new Random(`${seed} ${id}`).pick(entries);
  await tab.page.goto(entry);
  await tab.rest();
  for (let number = 0; number < MOVES_IN_EPISODE && !isOver(); number++) {
    const url = tab.page.url();
    const controls = JSON.parse(await tab.page.evaluate(() => JSON.stringify(window.walk.controls()))) as Control[];
    if (controls.length < 2) return;
    const known = new Set(situation.targets.map(keyOf));
    situation.targets = controls;
    situation.fresh = new Set(controls.map(keyOf).filter((key) => !known.has(key)));
    const stepSeed = `${seed} ${id} ${number}`;
    const random = new Random(stepSeed);
    const plan = choosePlan(random, situation, controls, screen);
    const { target, type } = plan.move;
    if (target) uses.set(keyOf(target), (uses.get(keyOf(target)) ?? 0) + 1);

    const wasRun = await runStep({ ...visit, id: `${id}/${number}`, plan, random, seed: stepSeed }, run);
    // An error page, or a page left waiting, is no place to go on from.
    const isBroken =
      plan.kind.endsWith('-request') ||
      tab.traffic.exchanges.some(({ isNavigation, status }) => isNavigation && status >= 400);
    if (isBroken) {
      await tab.page.goto('about:blank');
      await tab.page.goto(url);
      await tab.rest();
    }
    if (new URL(tab.page.url()).origin !== new URL(entry).origin) return;
    situation.last = plan.kind === 'real' && wasRun ? plan.move : undefined;
    situation.canGoBack = !isBroken && tab.page.url() !== url && type !== 'back';
  }
}

/** Gives the number of steps that the runner got. */
async function visitApp(
  browser: Browser,
  app: App,
  options: WalkOptions,
  number: number,
  uses: Visit['uses'],
): Promise<number> {
  const random = new Random(`${options.seed} ${app.name} ${number}`);
  const isTranslated = (number + new Random(`${options.seed} ${app.name}`).int(0, 2)) % 3 === 0;
  const locale = (isTranslated && random.pick(TRANSLATED[app.name] ?? [])) || 'en-US';
  const [width, height] = random.pick(SCREENS);
  const screen = { width, height };
  const running = await launchApp(app);
  const context = await browser.newContext({ viewport: screen, locale, acceptDownloads: false, bypassCSP: true });
  let taken = 0;
  try {
    const tab = await Tab.open(context, running.origin);
    await app.signIn?.(tab.page, running.origin);
    const runner = options.watch(tab.page);
    const entries = running.entries.map((path) => running.origin + path);
    const visit = { tab, screen, entries, uses, isEnglish: locale === 'en-US', heldOut: app.split !== 'train' };
    // A page stuck in a script answers nothing; closing it ends whatever waits on it.
    const watchdog = setTimeout(() => void context.close(), STALL_MS).unref();
    const run: StepRunner = (step) => {
      watchdog.refresh();
      taken++;
      return runner(step);
    };
    const isOver = (): boolean => taken >= Math.min(options.steps, STEPS_IN_VISIT) || tab.page.isClosed();
    for (let episode = 0; episode < STEPS_IN_VISIT && !isOver(); episode++) {
      const id = `${app.name}/${locale.slice(0, 2)}/${number}.${episode}`;
      await walkEpisode(visit, id, options.seed, run, isOver).catch((error: unknown) =>
        console.warn(`${id} ended early: ${messageOf(error).split('\n')[0]}`),
      );
    }
    clearTimeout(watchdog);
  } finally {
    await context.close().finally(running.stop);
  }
  return taken;
}

/**
 * Walks through the app at random and hands each step to the runner, some with a fault set up.
 * Ids read `app/language/episode/step`. Use a browser from `launchBrowser`, which also keeps new tabs on this machine.
 */
export async function walkApp(browser: Browser, app: App, options: WalkOptions): Promise<void> {
  const uses = new Map<string, number>();
  for (let left = options.steps, number = 0, fruitless = 0; left > 0; number++) {
    const taken = await visitApp(browser, app, { ...options, steps: left }, number, uses);
    if (taken === 0 && ++fruitless === FRUITLESS_LIMIT) throw new Error(`No step could be taken in ${app.name}.`);
    left -= taken;
  }
}
