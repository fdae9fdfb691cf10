import { CriticError } from '../errors.js';
import { describeValue, isRecord } from '../input.js';
import { hasNewUrl } from '../live/effects.js';
import type { LiveStep, PageText, Signals } from '../live/signals.js';
import { countOf, plainOf } from '../text/phrase.js';
import { quote } from '../text/quote.js';
import type { Verdict } from '../types.js';
import type { Finding } from './fuse.js';

/** What an action should bring about. All that is given must hold. */
export interface Expectation {
  /** Words that show more often than before, if only for a moment. */
  appears?: string;
  /** Words that were on the page, and in the end show less often. */
  disappears?: string;
  /** The address in the end, or a part of it. */
  url?: string;
}

const PARTS = ['appears', 'disappears', 'url'] as const;
const LONGEST_PART = 2000;
/** Overrides the judge, but is never `sure` against it. */
const LIKELY = 0.85;

/** Undefined if nothing is expected. */
export function readExpectation(given: unknown): Expectation | undefined {
  if (given === undefined || given === null) return undefined;
  if (!isRecord(given) || given instanceof RegExp) {
    throw new CriticError('bad-input', `expect must be { appears, disappears, url }, not ${describeValue(given)}.`);
  }
  const stated = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of stated) {
    if (!PARTS.some((part) => part === name)) {
      throw new CriticError('bad-input', `expect takes ${PARTS.join(', ')}, not ${describeValue(name)}.`);
    }
    if (typeof value === 'string' && value.length > LONGEST_PART) {
      throw new CriticError(
        'too-large',
        `expect.${name} has ${value.length} characters; the limit is ${LONGEST_PART}.`,
      );
    }
    if (typeof value !== 'string' || plainOf(value) === '') {
      throw new CriticError('bad-input', `expect.${name} must be text that is not blank, not ${describeValue(value)}.`);
    }
  }
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

function isAt(wanted: string, url: string): boolean {
  if (wanted === '/') return new URL(url).pathname === '/';
  // A login page names the destination in its query.
  const isPlace = /^(\/|\w+:\/\/)[^?]*$/.test(wanted);
  // In an address, a dash or an underscore does not end a word.
  const plain = (address: string): string => plainOf(decoded(address)).replace(/[-_]/g, (mark) => `x${mark}x`);
  return countOf(plain(wanted), plain(isPlace ? url.replace(/\?[^#]*/g, '') : url)) > 0;
}

function countsOf(words: string | undefined, text: PageText): Record<keyof PageText, number> {
  const count = (part: string): number => (words === undefined ? 0 : countOf(plainOf(words), plainOf(part)));
  return { body: count(text.body), headings: count(text.headings), fields: count(text.fields) };
}

function totalOf(words: string | undefined, text: PageText): number {
  const { body, fields } = countsOf(words, text);
  return body + fields;
}

/** Follows an expectation through one step. */
export class Expected {
  private readonly stood: { appearing: ReturnType<typeof countsOf>; disappearing: number };
  private hasAppeared = false;
  private isShowing = false;
  private hasGone = false;
  private hasArrived = false;

  constructor(
    private readonly stated: Expectation,
    before: PageText,
  ) {
    this.stood = { appearing: countsOf(stated.appears, before), disappearing: totalOf(stated.disappears, before) };
  }

  /** It is not met, and still could be. */
  get isAwaited(): boolean {
    return this.unmet() !== undefined && (this.stated.disappears === undefined || this.stood.disappearing > 0);
  }

  see(texts: readonly PageText[], { page, tabs, dialogs }: Signals): void {
    const { appears, disappears, url } = this.stated;
    for (const text of texts) {
      // Counted apart, since a link's words come back as a heading, and typed words as a message.
      const counts = Object.entries(countsOf(appears, text)) as [keyof PageText, number][];
      this.isShowing = counts.some(([part, count]) => count > this.stood.appearing[part]);
      this.hasAppeared ||= this.isShowing;
      this.hasGone = totalOf(disappears, text) < this.stood.disappearing;
    }
    if (appears) this.hasAppeared ||= dialogs.some(({ message }) => countOf(plainOf(appears), plainOf(message)) > 0);
    if (url) this.hasArrived = [page, ...tabs].some((place) => isAt(url.trim(), place.url));
  }

  finding(verdict: Verdict, step: LiveStep): Finding {
    const quoted = (text = ''): string => quote(text, step.secrets);
    const unmet = this.unmet();
    if (!unmet) return { source: 'expect', detail: this.fulfilment(quoted), ...this.weightOfMet(verdict, step) };

    const { added, removed, url } = verdict.changes;
    const came = [
      step.dialogs.length + step.tabs.length + step.downloads.length > 0 && asClause(verdict.reason),
      url !== undefined && `the page went to ${quoted(url)}`,
      step.dialogs.length === 0 && added.length > 0 && `the page says ${added.slice(0, 2).map(quoted).join(' and ')}`,
      added.length === 0 && removed.length > 0 && `${quoted(removed[0])} is gone`,
    ].filter(Boolean);
    const instead = verdict.ok && came.length > 0 ? came.join(' and ') : asClause(verdict.reason);
    return {
      source: 'expect',
      detail: `${this.shortfall(unmet, step, quoted)}; instead, ${instead}`,
      outcome: !verdict.ok ? verdict.outcome : came.length > 0 ? 'wrong-target' : 'no-op',
      // The words may be where the probe cannot read.
      confidence: step.page.isOpaque && unmet !== 'url' ? LIKELY : 1,
    };
  }

  private unmet(): keyof Expectation | undefined {
    const holds = { appears: this.hasAppeared, disappears: this.hasGone, url: this.hasArrived };
    return PARTS.find((part) => this.stated[part] !== undefined && !holds[part]);
  }

  /** "Saved" also shows over a request that failed, for the wrong row, and before a rollback. Those failures stand. */
  private weightOfMet({ ok, outcome, outcomes }: Verdict, step: LiveStep): Partial<Finding> {
    const isRuledOut = outcomes.success === 0;
    if (ok || isRuledOut) return {};
    const hasLastingChange = this.isShowing || this.hasGone || (this.hasArrived && hasNewUrl(step));
    if (outcome === 'no-op' || outcome === 'timeout') {
      return hasLastingChange ? { outcome: 'success', confidence: LIKELY } : {};
    }
    return step.requests.length > 0 && outcome === 'page-error' ? {} : { doubt: true };
  }

  private fulfilment(quoted: (text?: string) => string): string {
    const { appears, disappears, url } = this.stated;
    const parts = [
      appears && `${quoted(appears)} appeared`,
      disappears && `${quoted(disappears)} disappeared`,
      url && `the address has ${quoted(url)}`,
    ];
    return `as expected, ${parts.filter(Boolean).join(' and ')}`;
  }

  private shortfall(part: keyof Expectation, step: LiveStep, quoted: (text?: string) => string): string {
    const words = quoted(this.stated[part]);
    const { appearing, disappearing } = this.stood;
    if (part === 'url')
      return `the address was expected to have ${words}${hasNewUrl(step) ? '' : ', but did not change'}`;
    if (part === 'disappears') {
      return `${words} was expected to disappear, but ${disappearing > 0 ? 'is still there' : 'was not on the page'}`;
    }
    return `${words} was expected to appear, but ${appearing.body > 0 ? 'was there already' : 'did not'}`;
  }
}

const asClause = (sentence: string): string => sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, '');
