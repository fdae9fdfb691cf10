import type { Route } from 'playwright-core';
import type { Outcome } from '../../../src/core/types.js';
import { message } from '../../record/messages.js';
import type { Random } from '../../support/random.js';
import { isUnchanged, judge, type Aftermath } from './oracle.js';
import type { Reply, Sabotage } from './page/sabotage.js';
import type { Plan } from './plan.js';
import type { Tab } from './tab.js';
import { confirmationFor, confirmingWords } from './words.js';

export interface Setting {
  tab: Tab;
  plan: Plan;
  random: Random;
  seed: string;
  /** Whether messages come from the templates that training never sees. */
  heldOut: boolean;
}

export interface Fault {
  /** Called as the action starts. */
  arm?(): void;
  /** True if the action never met the fault, which makes it a real step. */
  wasMissed?(): boolean;
  label(look: (options?: { atOnce: boolean }) => Promise<Aftermath>): Promise<Outcome[] | undefined>;
  remove?(): Promise<void>;
}

/** A request that starts later may be the page's own polling. */
const OWN_REQUEST_MS = 1500;

export const NO_FAULT: Fault = {
  async label(look) {
    const outcome = judge(await look());
    return outcome && [outcome];
  },
};

const MISS: Fault = {
  label: async (look) => (judge(await look()) === 'success' ? ['wrong-target'] : undefined),
};

async function inPage({ tab, seed }: Setting, by: Sabotage['by'], reply?: Reply): Promise<Fault> {
  await tab.page.evaluate((how) => window.walk.sabotage(how), { by, seed, reply });
  return {
    async label(look) {
      const aftermath = await look();
      const { after, traffic, wasCalm } = aftermath;
      if (traffic.offScreen || traffic.exchanges.length > 0) return undefined;
      if (!reply) return wasCalm && isUnchanged(aftermath) ? ['no-op'] : undefined;
      const outcome = ({ bad: 'page-error', good: 'success', waiting: 'timeout' } as const)[reply.tone];
      return after.replyShows ? [outcome] : undefined;
    },
  };
}

function refuse({ tab, random, heldOut }: Setting, route: Route): Promise<void> {
  const status = random.pick([500, 500, 403, 0]);
  if (status === 0) return route.abort('connectionreset');
  const title = status === 403 ? 'Forbidden' : 'Internal Server Error';
  if (!tab.isNavigation(route.request())) return route.fulfill({ status, json: { error: title } });
  const heading = random.chance(0.5) ? `${status} ${title}` : message(random, 'page', heldOut);
  const body = `<!doctype html><h1>${heading}</h1><p>${random.chance(0.5) ? message(random, 'failure', heldOut) : ''}`;
  return route.fulfill({ status, contentType: 'text/html; charset=utf-8', body });
}

async function inNetwork(setting: Setting, holds: boolean): Promise<Fault> {
  const { tab } = setting;
  const caught: Route[] = [];
  let armedAt = -Infinity;
  const intercept = async (route: Route): Promise<void> => {
    const request = route.request();
    const isData = tab.isNavigation(request) || ['xhr', 'fetch'].includes(request.resourceType());
    // The browser or the app may try again, and must fare no better.
    const isOwn = Date.now() - armedAt < OWN_REQUEST_MS || caught[0]?.request().url() === request.url();
    if (!isData || !isOwn) return route.fallback();
    caught.push(route);
    if (!holds) await refuse(setting, route);
  };
  await tab.page.route('**', intercept);
  return {
    arm: () => (armedAt = Date.now()),
    wasMissed: () => caught.length === 0,
    async label(look) {
      if (caught.some((route) => tab.isNavigation(route.request()))) return [holds ? 'timeout' : 'page-error'];
      const aftermath = await look({ atOnce: holds });
      const { before, after } = aftermath;
      if (holds && after.loading > before.loading) return ['timeout'];
      if (isUnchanged(aftermath)) return holds ? ['timeout', 'no-op'] : ['page-error'];
      // Otherwise the page did something, and the request may have been a side matter.
      return !holds && after.alarms.length > before.alarms.length ? ['page-error'] : undefined;
    },
    async remove() {
      armedAt = -Infinity;
      if (holds) await Promise.allSettled(caught.map((route) => route.abort('aborted')));
      await tab.page.unroute('**', intercept);
    },
  };
}

export async function setUpFault(setting: Setting): Promise<Fault> {
  const { plan, random, heldOut } = setting;
  const { target } = plan.move;
  if (!target) return NO_FAULT;
  switch (plan.kind) {
    case 'real':
      return NO_FAULT;
    case 'neighbour':
    case 'other-row':
      return MISS;
    case 'swallowed':
      return inPage(setting, 'listener');
    case 'covered':
      return inPage(setting, 'layer');
    case 'dropped-text':
      return inPage(setting, 'dropping');
    case 'error-message': {
      const about = confirmingWords(target) && random.chance(0.4) ? 'validation' : 'failure';
      return inPage(setting, 'listener', { tone: 'bad', text: message(random, about, heldOut) });
    }
    case 'confirmation':
      return inPage(setting, 'listener', { tone: 'good', text: confirmationFor(random, target, heldOut) });
    case 'spinner':
      return inPage(setting, 'listener', { tone: 'waiting', text: message(random, 'waiting', heldOut) });
    case 'failed-request':
    case 'held-request':
      return inNetwork(setting, plan.kind === 'held-request');
  }
}
