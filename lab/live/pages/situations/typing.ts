import { FIELDS, type Concept } from '../../wording.js';
import { form } from '../content.js';
import { control, field, labelStyle, valueFor } from '../controls.js';
import { request, workingUrl } from '../delivery.js';
import { notice } from '../display.js';
import { escapeHtml, js, times, type Draft, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { on } from '../runtime.js';
import { hitIndex } from './neighbours.js';

const afterTyping = (page: Draft, code: string) =>
  `let timer;${on('input', `clearTimeout(timer); timer = setTimeout(async () => {${code}}, ${page.random.int(150, 550)});`)}`;

/** A form whose field for `concept` takes the action. */
function formWith(page: Draft, concept: Concept, input?: (attributes: string) => string): string {
  const others = page.concepts(FIELDS, page.random.int(1, 3), [concept]).slice(1);
  const own = `${field(page, concept, { style: labelStyle(page), id: 'at', input })}<div id="near"></div>`;
  return `<form class="box">${page.shuffled([own, form(page, others, page.random.chance(0.4))]).join('')}${control(page, 'save')}</form>`;
}

/** A field, what is typed, and how the page may rightly rewrite it. */
function reformatting(page: Draft): [concept: Concept, typed: string, shown: string] {
  const { random } = page;
  const digits = valueFor(page, 'phone');
  const amount = random.pick([random.int(1, 99), random.int(1000, 90_000)]);
  const day = new Date(Date.UTC(random.int(2024, 2027), random.int(0, 11), random.int(1, 28)));
  const iso = day.toISOString().slice(0, 10);
  const [coupon, site, email, user, thing] = (['coupon', 'website', 'email', 'username', 'title'] as const).map(
    (concept) => valueFor(page, concept),
  );
  const card = digits + random.int(100_000, 999_999);
  return random.pick<[Concept, string, string]>([
    ['coupon', coupon.toLowerCase(), coupon],
    ['email', email[0].toUpperCase() + email.slice(1), email],
    ['title', ` ${thing.replace(' ', '  ')} `, thing],
    ['phone', digits, digits.replace(/(...)(...)(....)/, random.pick(['($1) $2-$3', '$1 $2 $3', '$1.$2.$3']))],
    ['phone', digits.replace(/(...)(...)/, '$1-$2-'), digits],
    ['phone', `0${digits}`, `+${random.pick([44, 49, 33, 81, 90])} ${digits}`],
    ['phone', `+44${digits}`, `0${digits.replace(/(....)/, '$1 ')}`],
    ['phone', digits, `+1 ${digits}`],
    ['billing', card, card.replace(/(....)(?=.)/g, '$1 ')],
    ['price', String(amount), amount.toFixed(2)],
    [
      'price',
      String(amount),
      amount.toLocaleString(page.language, { style: 'currency', currency: random.pick(['USD', 'EUR']) }),
    ],
    ['price', `${amount}.5`, (amount + 0.5).toLocaleString(page.language, { minimumFractionDigits: 2 })],
    ['quantity', `0${amount}`, String(amount)],
    [
      'date',
      iso,
      day.toLocaleDateString(page.language, {
        timeZone: 'UTC',
        dateStyle: random.pick(['short', 'medium', 'long'] as const),
      }),
    ],
    ['date', iso.replaceAll('-', ''), iso],
    ['website', site, `https://${site}${random.pick(['', '/'])}`],
    ['username', user, `@${user}`],
  ]);
}

function garbled(page: Draft, text: string): string {
  const letters = [...text];
  const ways = [
    [...letters].reverse(),
    letters.filter((_, index) => index % 2),
    letters.flatMap((letter) => [letter, letter]),
    [...letters.slice(1), letters[0]],
    letters.map((letter, index) => (index === letters.length >> 1 ? '?' : letter)),
    letters.slice(1),
  ].map((way) => way.join(''));
  return page.random.pick(
    ways.filter((way) => way.replace(/^[\s0+]+/, '').trim() !== text.replace(/^[\s0+]+/, '').trim()),
  );
}

export const typedValue: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    kept: 16,
    keptWithHint: 6,
    suggestions: 6,
    reformatted: 24,
    chip: 4,
    dropped: 9,
    wiped: 10,
    cut: 12,
    garbled: 9,
    refused: 5,
  });
  const anyConcept = random.pick([...FIELDS, 'search', 'comment'] as const);
  const plain = valueFor(page, anyConcept);
  const [concept, text, shown] =
    variant === 'reformatted' || random.chance(0.3)
      ? reformatting(page)
      : [anyConcept, plain.length > 2 ? plain : page.thing(), plain];
  const element = concept === 'password' ? 'password' : random.choose({ input: 8, textarea: 1.2, editable: 1.2 });
  const value = element === 'editable' ? 'at.textContent' : 'at.value';
  const length = text.trimEnd().length;
  const kept = Math.max(1, length - random.pick([1, 1, 2, random.int(1, length - 1)]));
  const byLimit = variant === 'cut' && element !== 'editable' && random.chance(0.6);
  const readOnly = variant === 'dropped' && random.chance(0.35);
  const limit = byLimit
    ? `maxlength="${kept}"`
    : random.chance(0.2)
      ? `maxlength="${text.length + random.int(0, 40)}"`
      : '';
  const input = (attributes: string) =>
    element === 'editable'
      ? `<div ${attributes} contenteditable ${random.pick(['', 'role="textbox"'])} style="min-height:2.4em"></div>`
      : element === 'textarea'
        ? `<textarea ${attributes} ${limit}></textarea>`
        : `<input ${attributes} ${limit} type="${element === 'password' ? 'password' : 'text'}">`;
  const sync = random.chance(0.2) ? `await ${request(page, random.pick(['GET', 'POST']), workingUrl(page))};` : '';
  const later = (code: string) => afterTyping(page, sync + code);
  const refusal = page.message('refusal');
  const options = times(
    random.int(2, 5),
    () => `<div class="line" role="option">${escapeHtml(random.pick([page.thing(), `${text} ${page.thing()}`]))}</div>`,
  );
  const hint = random.pick([
    notice(page, page.message('caution'), false, true),
    `<small>${text.length}/${random.pick([80, 140, 500])}</small>`,
    '✓',
  ]);
  const script = {
    kept: later(''),
    keptWithHint: later(`fill('#near', ${js(hint)});`),
    suggestions: later(
      element === 'password'
        ? ''
        : `fill('#near', ${js(`<div class="box menu" role="listbox">${options.join('')}</div>`)});`,
    ),
    reformatted: later(`${value} = ${js(shown)};`),
    chip: later(
      element === 'password'
        ? ''
        : `put('#at', ${js(`<span class="tag"><span>${escapeHtml(text)}</span> <b>×</b></span>`)}, 'beforebegin'); ${value} = '';`,
    ),
    dropped:
      readOnly && element !== 'editable'
        ? 'at.readOnly = true;'
        : random.pick([on('beforeinput', 'event.preventDefault();'), on('input', `${value} = '';`)]),
    wiped: later(`${value} = ${js(random.chance(0.2) ? page.person() : '')};`),
    cut: byLimit ? later('') : later(`${value} = ${js(text.slice(0, kept))};`),
    garbled: later(`${value} = ${js(garbled(page, text))};`),
    refused: later(
      `${random.pick(['', `at.classList.add('bad'); at.ariaInvalid = true;`])}fill('#near', ${js(notice(page, refusal, true, true))});`,
    ),
  }[variant];
  const lost = ['dropped', 'wiped', 'cut', 'garbled'].includes(variant);
  return {
    body: formWith(page, concept, input),
    script,
    action: { type: 'type', text },
    intent: intend(page, 'field', concept),
    expect: [lost ? 'no-op' : variant === 'refused' ? 'page-error' : 'success'],
    says: variant === 'refused' ? refusal : undefined,
  };
};

/** Inputs that read keys in their own way. The date's order is that of an American English browser. */
export const specialInput: Situation = (page) => {
  const { random } = page;
  const good = page.variant({ right: 1, garbled: 1 }) === 'right';
  const kind = random.pick(['date', 'number', 'code'] as const);
  const concept = ({ date: 'date', number: 'price', code: 'coupon' } as const)[kind];
  const [year, month, day] = [random.int(2024, 2029), random.int(1, 12), random.int(13, 28)].map((part) =>
    String(part).padStart(2, '0'),
  );
  const code = String(random.int(100_000, 999_999)).slice(0, random.pick([4, 6]));
  const text = {
    date: good ? [month, day, year].join(random.pick(['/', ''])) : `${year}-${month}-${day}`,
    number: `${random.int(2, 400)}${good ? random.pick(['.', '']) : random.pick([',', '/', ':'])}${random.int(1, 9)}`,
    code,
  }[kind];
  const box = 'maxlength="1" style="width:46px" data-digit';
  const input = (attributes: string) =>
    kind === 'code'
      ? `<span class="row" dir="ltr"><input ${attributes} ${box}>${`<input class="in" ${box}>`.repeat(code.length - 1)}</span>`
      : `<input ${attributes} type="${kind}" step="any" dir="ltr" style="width:300px;font:13px Arial;padding:6px 4px">`;
  const advancing = good ? code.length : random.int(0, code.length - 2);
  return {
    body: formWith(page, concept, input),
    script: `$$('[data-digit]').slice(0, ${advancing}).forEach((box) => box.addEventListener('input', () => box.nextSibling?.focus()));`,
    action: { type: 'type', text },
    intent: intend(page, 'field', concept),
    expect: [good ? 'success' : 'no-op'],
  };
};

export const whichField: Situation = (page) => {
  const { random } = page;
  const clickOnly = random.chance(0.27);
  const variant = page.variant({
    right: 5.2,
    wrong: 3.6,
    focusStolen: clickOnly ? 0 : 1.4,
    disabled: clickOnly ? 1.2 : 0.3,
  });
  const concepts = page.concepts(FIELDS, random.int(2, 5));
  const meant = random.int(0, concepts.length - 1);
  const hit = hitIndex(page, concepts.length, meant, variant !== 'wrong');
  const thief = hitIndex(page, concepts.length, meant, false);
  const style = labelStyle(page);
  const fields = concepts.map((concept, index) =>
    field(page, concept, {
      style,
      id: index === hit ? 'at' : `field${index}`,
      input: (attributes) => `<input ${attributes} type="${concept === 'password' ? 'password' : 'text'}">`,
    }),
  );
  const steal = `$('#field${thief}').focus();`;
  const text = valueFor(page, concepts[meant]);
  const scripts = {
    right: '',
    wrong: '',
    disabled: 'at.disabled = true;',
    focusStolen: on(text.length > 3 ? random.pick(['click', 'click', 'input']) : 'click', steal),
  };
  return {
    body: `<form class="box"><div class="${random.pick(['', '', 'row'])}">${fields.join('')}</div>${control(page, 'submit')}</form>`,
    script: scripts[variant],
    action: clickOnly ? { type: 'click' } : { type: 'type', text },
    intent: intend(page, 'field', concepts[meant]),
    needs: 'target',
    expect:
      variant === 'right'
        ? ['success']
        : variant === 'disabled'
          ? ['no-op']
          : variant === 'wrong'
            ? ['wrong-target']
            : ['wrong-target', 'no-op'],
  };
};
