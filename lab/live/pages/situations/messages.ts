import { FIELDS } from '../../wording.js';
import { form, heading, phrase } from '../content.js';
import { control, field, labelStyle, valueFor } from '../controls.js';
import { delivery } from '../delivery.js';
import { display, notice, openDialog } from '../display.js';
import { escapeHtml, js, type Situation } from '../draft.js';
import { intend } from '../naming.js';
import { onClick } from '../runtime.js';
import { dataEffect, meantButton } from '../surroundings.js';

export const message: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({
    refused: 40,
    refusedAfterChange: 8,
    refusedWithCaution: 3,
    confirmed: 27,
    confirmedWithChange: 8,
    confirmedWithCaution: 6,
    silentChange: 4,
    question: 5,
  });
  const { body, intent, concept } = meantButton(page);
  const effect = dataEffect(page);
  const bad = variant.startsWith('refused');
  const text = page.message(bad ? 'refusal' : variant === 'question' ? 'caution' : 'confirmation');
  const wait = delivery(page);
  const small = display(page, text, bad, 'small');
  // Pages clear a form after a refusal too.
  const clear = random.chance(0.12) ? `$$('#stage input.in').forEach((input) => (input.value = ''));` : '';
  const shown = `${wait}${clear}${display(page, text, bad)}`;
  const cautioned = `${wait}${small}put('#stage', ${js(notice(page, page.message('caution'), true, random.chance(0.5)))});`;
  const code = {
    refused: shown,
    confirmed: shown,
    refusedAfterChange: `${effect.apply}${wait || `await sleep(${page.delay()});`}${random.chance(0.7) ? effect.undo : ''}${small}`,
    confirmedWithChange: `${effect.apply}${wait}${small}`,
    refusedWithCaution: cautioned,
    confirmedWithCaution: cautioned,
    silentChange: wait + effect.apply,
    question: random.chance(0.15)
      ? `confirm(${js(text)});`
      : openDialog(page, `${heading(page, concept, 'h3')}<p>${phrase(page, text)}</p>`, [
          'cancel',
          random.pick([concept, 'confirm']),
        ]),
  }[variant];
  return {
    body: body + effect.html,
    script: onClick(code),
    intent,
    expect: [bad ? 'page-error' : 'success'],
    says: variant === 'silentChange' ? undefined : text,
  };
};

export const validation: Situation = (page) => {
  const { random } = page;
  const variant = page.variant({ native: 2, marked: 1, markedWithMessage: 3, accepted: 3.5, corrected: 2.5 });
  const [checked, ...others] = page.concepts(FIELDS, random.int(1, 3), [
    random.pick(['email', 'phone', 'postcode', 'username'] as const),
  ]);
  const concept = random.pick(['submit', 'save', 'next', 'register', 'send'] as const);
  const bad = variant !== 'accepted' && variant !== 'corrected';
  const good = valueFor(page, checked);
  const value = bad && (variant === 'native' || random.chance(0.5)) ? random.pick(['', good.slice(0, 3)]) : good;
  const rules = variant === 'native' || random.chance(0.3) ? 'required pattern=".{4,}"' : '';
  const refusal = page.message('refusal');
  const hint = `<div id="hint">${variant === 'corrected' ? notice(page, refusal, true, true) : ''}</div>`;
  const input = (attributes: string) => `<input ${attributes} ${rules} value="${escapeHtml(value)}">${hint}`;
  const fields = page.shuffled([
    field(page, checked, { style: labelStyle(page), id: 'checked', input }),
    form(page, others),
  ]);
  const body = `<form class="box" ${bad && variant !== 'native' ? 'novalidate' : ''}>${fields.join('')}<button class="btn main" id="at">${escapeHtml(page.label(concept))}</button> ${control(page, 'cancel', { style: 'link' })}</form>`;
  const aria = variant === 'marked' || random.chance(0.6) ? `$('#checked').setAttribute('aria-invalid', 'true');` : '';
  const mark = `$('#checked').classList.add('bad');${aria}`;
  const confirmation = page.message('confirmation');
  const accept = random.chance(0.65)
    ? display(page, confirmation, false)
    : `fill('#stage', ${js(`<form class="box">${form(page, undefined, false)}${control(page, 'next')}</form>`)});`;
  const code = {
    native: '',
    marked: mark,
    markedWithMessage: `${mark}fill('#hint', ${js(notice(page, refusal, true, true))});${random.pick(['', `$('#checked').focus();`])}`,
    accepted: accept,
    corrected: `$('#checked').classList.remove('bad'); $('#checked').removeAttribute('aria-invalid'); fill('#hint', '');${accept}`,
  }[variant];
  return {
    body,
    script: `${variant === 'corrected' ? mark : ''}at.form.addEventListener('submit', async () => {${delivery(page)}${code}});`,
    intent: intend(page, 'button', concept),
    expect: bad ? (variant === 'markedWithMessage' ? ['page-error'] : ['page-error', 'no-op']) : ['success'],
    says: variant === 'markedWithMessage' ? refusal : undefined,
  };
};
