import type { Finding } from '../../core/watch/fuse.js';
import type { Message } from '../probe/report.js';
import { LIKELY, type Case, type Signals } from './signals.js';
import { nameOf } from './target.js';

/** More new text than this is a new view, where red words and the word "error" are ordinary content. */
const MESSAGE_LENGTH = 400;
const ERROR_WORDS =
  /\b(errors?|fail(ed|ure)|invalid|not (a )?valid|incorrect|wrong|required|must|denied|declined|rejected|refused|unable|(can|could) ?not|can['’]t|couldn['’]t|not (found|allowed|available|saved|match)|unavailable|too (short|long|many|large|small)|already (exists|taken|in use|registered)|expired|timed out|connection (lost|refused)|try again|missing|please (enter|fill|choose|select|provide))\b/i;
const PLAIN_FAILURE =
  /^(error\b[:!]|oops)|\b(something went wrong|an? (unexpected )?error (has )?occurred|internal server error|bad gateway|page not found|service unavailable|(failed|unable) to \w+|could(n['’]t| not) (be )?\w+|please try again|is (required|invalid|not valid))\b/i;
const NO_FAILURE =
  /\b(no|0|without) (errors?|failures?)\b|\b0 failed|be (undone|reverted|recovered)|^\W*required( fields?)?\W*$/i;

export function soundsLikeError(text: string): boolean {
  return ERROR_WORDS.test(text) && !NO_FAILURE.test(text);
}

function isNewView({ page, hasNavigated, startUrl }: Signals): boolean {
  return hasNavigated || page.url !== startUrl || page.newTextLength > MESSAGE_LENGTH;
}

/** How surely the message is an error: it takes two signs, among its words, its markup and its colour. */
function errorConfidence(message: Message, step: Case): number {
  const { text, isAlert, isRed, hasErrorClass } = message;
  const hasWords = soundsLikeError(text);
  if (message.isInControl || NO_FAILURE.test(text) || !/\p{L}{2}/u.test(text)) return 0;
  // Live validation complains about half-typed text, and takes it back.
  if (message.isGone && step.action.type === 'type') return 0;
  if (isNewView(step)) {
    const isStanding = step.scene.standingErrors.includes(text);
    const isMarked = (isAlert || hasErrorClass) && message.isOnScreen && !message.isGone;
    const isErrorPage = step.page.newTextLength <= MESSAGE_LENGTH && PLAIN_FAILURE.test(text) && !message.isGone;
    return (isErrorPage || (hasWords && isMarked)) && text.includes(' ') && !isStanding ? LIKELY : 0;
  }
  const marks = [isAlert, isRed, hasErrorClass].filter(Boolean).length;
  if (marks + Number(hasWords) >= 3) return 0.95;
  return marks + Number(hasWords) === 2 || (PLAIN_FAILURE.test(text) && message.isOnScreen) ? LIKELY : 0;
}

/** An error or a validation message that the action brought up, even one that has gone again. */
export function errorMessage(step: Case): Finding | undefined {
  const { action, page, presses } = step;
  if (action.type === 'scroll' || action.type === 'hover') return undefined;
  const error = (detail: string, confidence?: number): Finding => ({
    source: 'message',
    detail,
    outcome: 'page-error',
    confidence,
  });
  if (page.refusal && (action.type !== 'type' || page.submitted)) {
    return error(`the browser refused the form: ${step.quote(page.refusal)}`);
  }

  // Moving on to the next field makes the last one complain, which is not this action's failure.
  const isEditing = action.type === 'type' ? !page.submitted : presses[0]?.control?.role === 'field';
  const invalid = page.fields.filter((field) => field.isInvalid && field.isVisible);
  const own = invalid.find((field) => field.gotInput || !isEditing);
  if (invalid.length > 0 && !own) return undefined;

  const [worst] = page.messages
    .map((message) => ({ text: message.text, confidence: errorConfidence(message, step) }))
    .filter(({ confidence }) => confidence > 0)
    .sort((a, b) => b.confidence - a.confidence);
  if (worst) return error(`the page says ${step.quote(worst.text)}`, own ? undefined : worst.confidence);
  return own && error(`${nameOf(step, own)} was marked invalid`, LIKELY);
}

/** A new view may hold a spinner of its own for good, so there only an open request makes it count. */
export function showsLoading(signals: Signals): boolean {
  const { page, requests } = signals;
  if (page.loading === undefined) return false;
  return page.newTextLength <= MESSAGE_LENGTH || requests.some(({ state }) => state === 'pending');
}

export function loadingIndicator(step: Case): Finding | undefined {
  if (!showsLoading(step)) return undefined;
  const { loading } = step.page;
  const isWaiting = step.requests.some(({ state }) => state === 'pending');
  return {
    source: 'loading',
    detail: loading ? `the page still says ${step.quote(loading)}` : 'the page still shows a loading indicator',
    outcome: 'timeout',
    confidence: isWaiting ? undefined : LIKELY,
  };
}
