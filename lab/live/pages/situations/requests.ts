import {
  awaiting,
  delivery,
  errorBody,
  failingUrl,
  fineBody,
  jsonUrl,
  request,
  workingUrl,
  writeMethod,
} from '../delivery.js';
import { display } from '../display.js';
import { js, type Draft, type Situation } from '../draft.js';
import { failingSideRequest } from '../noise.js';
import { onClick } from '../runtime.js';
import { dataEffect, meantButton, opening, type Effect } from '../surroundings.js';

/** What a page shows that does not look at the answer. */
function claim(page: Draft, effect: Effect): string {
  const confirmation = display(page, page.message('confirmation'), false, 'small');
  return page.random.pick([confirmation, confirmation, effect.apply, effect.apply + confirmation]);
}

export const status: Situation = (page) => {
  const variant = page.variant({
    failedSilently: 1.7,
    failedButClaimed: 2.5,
    failedAndSaid: 1,
    worked: 1,
    sideFailed: 3,
    sideFailedNoWrite: 1.6,
  });
  const { body, intent, concept } = meantButton(page);
  const effect = dataEffect(page);
  const bad = variant.startsWith('failed');
  const own = awaiting(page, request(page, writeMethod(page), bad ? failingUrl(page) : workingUrl(page)));
  const claimed = page.shuffled([own, claim(page, effect)]).join('');
  const code = {
    failedSilently: own,
    failedButClaimed: claimed,
    failedAndSaid: own + display(page, page.message('refusal'), true),
    worked: claimed,
    sideFailed: page.shuffled([claimed, failingSideRequest(page)]).join(''),
    sideFailedNoWrite: failingSideRequest(page) + page.random.pick([opening(page, concept), claim(page, effect)]),
  }[variant];
  return { body: body + effect.html, script: onClick(code), intent, expect: [bad ? 'page-error' : 'success'] };
};

export const responseBody: Situation = (page) => {
  const variant = page.variant({ errorSilent: 2, errorButClaimed: 3, fine: 5 });
  const { body, intent } = meantButton(page);
  const effect = dataEffect(page);
  const answer = variant === 'fine' ? fineBody(page) : errorBody(page);
  const own = awaiting(page, request(page, page.random.chance(0.1) ? 'GET' : writeMethod(page), jsonUrl(page, answer)));
  const code = variant === 'errorSilent' ? own : page.shuffled([own, claim(page, effect)]).join('');
  return {
    body: body + effect.html,
    script: onClick(code),
    intent,
    expect: [variant === 'fine' ? 'success' : 'page-error'],
  };
};

export const exception: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ beforeEffect: 1, afterEffect: 1 });
  const { body, intent, concept } = meantButton(page);
  const effect = dataEffect(page);
  const name = random.pick(['cart', 'user', 'tracker', 'items', 'editor', 'gtag', 'store', 'widget']);
  const text = js(random.expand(`{Unexpected state in|Could not update|Invariant failed:|No handler for} ${name}`));
  const fault = random.pick([
    `window.app.${name}.push(1);`,
    `${name}Service.run();`,
    `({}).${name}();`,
    `JSON.parse('{${name}');`,
    `throw new Error(${text});`,
    `Promise.reject(new Error(${text}));`,
    `console.error(${text});`,
    `console.error(new TypeError(${text}));`,
  ]);
  const shown = variant === 'afterEffect' ? random.pick([claim(page, effect), opening(page, concept)]) : '';
  return {
    body: body + effect.html,
    script: onClick((random.chance(0.4) ? delivery(page) : '') + shown + fault),
    intent,
    expect: shown ? ['success'] : ['page-error', 'no-op'],
  };
};

export const counter: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ stays: 5.5, rollsBack: 2.5, rollsBackOnError: 1.5, stuck: 0.7 });
  const concept = random.pick([
    'like',
    'like',
    'increase',
    'increase',
    'decrease',
    'follow',
    'bookmark',
    'addToCart',
  ] as const);
  const { body, intent } = meantButton(page, { concept });
  const count = random.pick([random.int(2, 9), random.int(10, 999)]);
  const inField = concept.endsWith('crease') && random.chance(0.5);
  const shown = inField
    ? `<input class="in" id="count" style="width:64px" value="${count}">`
    : `<b id="count">${count}</b>`;
  const lit = !concept.endsWith('crease') && random.chance(0.6);
  const set = (value: number) =>
    `$('#count').${inField ? 'value' : 'textContent'} = ${value};${lit ? `at.classList.toggle('on', ${value !== count});` : ''}`;
  const sent = (url: string) => `await ${request(page, 'POST', url)}; await sleep(${random.int(60, 300)});`;
  const pause = random.pick([`await sleep(${page.delay() + 60});`, sent(workingUrl(page))]);
  const change = set(count + (concept === 'decrease' ? -1 : 1));
  const code = {
    stays: change + random.pick([pause, pause, sent(jsonUrl(page, fineBody(page)))]),
    rollsBack: change + pause + set(count),
    rollsBackOnError: change + sent(random.pick([jsonUrl(page, errorBody(page)), failingUrl(page)])) + set(count),
    stuck: pause,
  }[variant];
  return {
    body,
    script: `put('#at', ${js(shown)}, '${random.pick(['afterend', 'beforebegin'])}');${onClick(code)}`,
    intent,
    expect: variant === 'stays' ? ['success'] : variant === 'rollsBackOnError' ? ['page-error', 'no-op'] : ['no-op'],
  };
};
