import { PLACES, type Concept } from '../../wording.js';
import { content, heading, loader, paragraph, phrase, records, signInForm } from '../content.js';
import { control, controlStyle, field } from '../controls.js';
import { busySign, delivery, request, workingUrl } from '../delivery.js';
import { display, goTo, notice, openDialog, viewKind } from '../display.js';
import { escapeHtml, js, times, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';
import { meantButton } from '../surroundings.js';

/** A control that leads to a place, and a panel in which that may open. */
function gateway(page: Draft, concept: Concept) {
  const style = controlStyle(page, 'named');
  const controls = page
    .shuffled(page.concepts(PLACES, page.random.int(1, 4), [concept]))
    .map((place) => control(page, place, { style, hit: place === concept }));
  const searched =
    concept === 'search'
      ? field(page, 'search', {
          style: 'placeholder',
          input: (attributes) => `<input ${attributes} value="${escapeHtml(page.thing())}">`,
        })
      : '';
  return {
    body: `<div class="row">${searched}${controls.join('')}</div><div class="box" id="pane">${content(page)}</div>`,
    intent: intend(page, style === 'link' ? 'link' : page.random.pick(['button', 'link']), concept),
  };
}

export const destination: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    barrier: 14,
    signInWall: 9,
    missing: 19,
    refusal: 6,
    content: 13,
    talk: 11,
    log: 13,
    signInMeant: 7,
    noResults: 6,
  });
  const anyPlace = random.pick([...PLACES, 'details', 'checkout', 'next', 'search'] as const);
  const concept =
    variant === 'signInMeant'
      ? 'signIn'
      : variant === 'noResults'
        ? 'search'
        : variant === 'log' && random.chance(0.5)
          ? 'history'
          : anyPlace;
  const { body, intent } = gateway(page, concept);
  const tone =
    variant === 'missing' || variant === 'refusal'
      ? variant
      : variant === 'barrier' || variant === 'signInWall'
        ? 'barrier'
        : 'content';
  const text = page.message(tone);
  const stated = random.pick([
    `<h1>${phrase(page, text)}</h1>`,
    `<h2>${phrase(page, text)}</h2>`,
    `<p>${phrase(page, text)}</p>`,
    notice(page, text, tone !== 'content'),
  ]);
  const second =
    tone !== 'refusal' && random.chance(0.3) ? `<p class="dim">${phrase(page, page.message(tone))}</p>` : '';
  const onward = random.chance(0.5)
    ? control(page, random.pick(['home', 'back', 'refresh', 'help']), { style: controlStyle(page, 'worded') })
    : '';
  const statement = `<div class="${random.pick(['mid', ''])}">${stated}${second}${onward}</div>`;
  const title = random.chance(tone === 'content' ? 0.65 : 0.35) ? heading(page, concept) : '';
  const wallSaysWhy = variant === 'signInWall' && random.chance(0.7);
  const extras = random.chance(0.15) ? content(page) : '';
  const html = {
    barrier: title + statement + extras,
    missing: title + statement + extras,
    refusal: title + statement,
    signInWall: (wallSaysWhy ? stated : heading(page, 'signIn')) + signInForm(page),
    signInMeant: heading(page, 'signIn') + random.pick(['', paragraph(page)]) + signInForm(page),
    content: title + content(page) + extras,
    talk: title + random.pick([statement, stated + times(random.int(1, 4), () => paragraph(page)).join('')]) + extras,
    log: heading(page, concept) + records(page, 0.45),
    noResults: `${title}<div class="mid"><h3>${escapeHtml(page.thing())}</h3><p class="dim">${escapeHtml(page.label('search'))}: 0</p>${onward}</div>`,
  }[variant];
  const path = variant.startsWith('signIn') && random.chance(0.6) ? 'login' : concept.toLowerCase();
  const place = random.choose({ pane: 3, dialog: 1.3, view: 6 });
  const arrive = {
    pane: `fill('#pane', ${js(html)});`,
    dialog: openDialog(page, html),
    view: goTo(page, html, undefined, path),
  }[place];
  return {
    body,
    script: onClick(delivery(page, 'read') + arrive),
    intent,
    expect: [tone === 'content' ? 'success' : 'page-error'],
    says: tone !== 'content' && (variant !== 'signInWall' || wallSaysWhy) ? text : undefined,
  };
};

/** Finished content with a measure that looks like loading. */
function gauge(page: Draft): string {
  const share = page.random.int(10, 95);
  const bar = page.random.pick([
    `<progress max="100" value="${share}"></progress>`,
    `<div role="progressbar" aria-valuenow="${share}" style="width:240px;background:#8884"><div class="main" style="height:10px;width:${share}%"></div></div>`,
  ]);
  return `<div class="row"><span>${escapeHtml(page.thing())}</span>${bar}<span>${share}%</span></div>${content(page)}`;
}

const hanging = (page: Draft, method = 'GET') => `${request(page, method, '/hang')};`;

export const loading: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ forEver: 6.3, late: 2.5, gauge: 0.8, longPoll: 0.8 });
  const stuck = variant === 'forEver';
  const expect = [stuck ? 'timeout' : 'success'] as const;
  const byRequest = random.chance(0.5);
  const pause = byRequest
    ? `await ${request(page, 'GET', `/delay?ms=${page.delay() + 100}`)};`
    : `await sleep(${page.delay() + 100});`;
  const poll = variant === 'longPoll' ? hanging(page) : '';
  if (variant !== 'gauge' && random.chance(0.27)) {
    const { body, intent } = meantButton(page);
    const [start, end] = busySign(page, 0);
    // A disabled button alone shows no loading; the open request does.
    const open = byRequest || start === 'at.disabled = true;';
    const done = `${open ? `await ${request(page, 'POST', workingUrl(page))};` : ''}await sleep(${page.delay()});${end}${display(page, page.message('confirmation'), false, 'small')}${poll}`;
    return {
      body,
      intent,
      script: onClick(start + (stuck ? (open ? hanging(page, 'POST') : '') : done)),
      expect: [...expect],
    };
  }
  const concept = random.pick([...PLACES, 'search', 'next', 'details'] as const);
  const { body, intent } = gateway(page, concept);
  const place = random.choose({ pane: 4, dialog: 1, view: 4 });
  const kind = viewKind(page);
  const title = random.chance(0.4) ? heading(page, concept) : '';
  const waiting = `${title}<div id="slot">${loader(page, place === 'view' && !title)}</div>`;
  const arrived = variant === 'gauge' ? gauge(page) : content(page);
  const finish = stuck ? (byRequest ? hanging(page) : '') : `${pause}fill('#slot', ${js(arrived)});${poll}`;
  // A new document brings its own script.
  const own = stuck
    ? byRequest
      ? `fetch('/hang')`
      : ''
    : `setTimeout(() => { slot.innerHTML = ${js(arrived)}; ${poll && `fetch('/hang')`} }, ${page.delay()})`;
  const code =
    place === 'view' && kind === 'document'
      ? `${goTo(page, `${waiting}<script>${own}</script>`, kind)}if ($('#slot')) {${finish}}`
      : {
          pane: `fill('#pane', ${js(waiting)});`,
          dialog: openDialog(page, waiting),
          view: goTo(page, waiting, kind, concept),
        }[place] + finish;
  return { body, intent, script: onClick(code), expect: [...expect] };
};

export const waiting: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    stillLoading: 4.2,
    finishes: 2,
    finished: 1.6,
    gauge: 1,
    longPoll: 0.8,
    endsInError: 0.7,
  });
  const place = random.pick(PLACES);
  const starts = ['stillLoading', 'finishes', 'endsInError'].includes(variant);
  const first = starts ? loader(page, false) : variant === 'gauge' ? gauge(page) : content(page);
  const ending = variant === 'finishes' ? content(page) : `<h2>${phrase(page, page.message('missing'))}</h2>`;
  const open = variant === 'longPoll' || (variant === 'stillLoading' && random.chance(0.5));
  const ends = variant === 'finishes' || variant === 'endsInError';
  const label = page.label(place).replace(/[{}|]/g, '');
  return {
    body: `<div id="at" class="box">${heading(page, place)}<div id="slot">${first}</div></div>`,
    script: `${open ? `setTimeout(() => {${hanging(page)}}, 60);` : ''}${ends ? `setTimeout(() => fill('#slot', ${js(ending)}), ${random.int(500, 1200)});` : ''}`,
    action: { type: 'wait' },
    intent: {
      ...intend(page, 'link', place),
      target: random.expand(`{the page|the results|${label}|the ${label} panel}{| to load}`),
    },
    expect: [variant === 'stillLoading' ? 'timeout' : variant === 'endsInError' ? 'page-error' : 'success'],
    alone: random.chance(0.7),
  };
};
