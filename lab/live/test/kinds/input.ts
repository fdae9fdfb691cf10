import { notifier } from '../notices.js';
import { AT, click, js, type Kind, nameControl, onClick } from '../pair.js';
import { type ByLanguage, fill } from '../words/common.js';

/** The field puts the typed characters, in capitals, in place of the mask's `#`. */
const MASKED: ByLanguage<[label: string, english: string, text: string, mask: string]> = {
  en: ['Licence key', 'Licence key', 'k7qm42xdp9ra', '####-####-####'],
  es: ['Cuenta bancaria', 'Bank account', 'es7921000813610123', '#### #### #### #### ##'],
  pt: ['CPF do titular', 'Holder’s tax number', '52918324760', '###.###.###-##'],
  fr: ['Numéro de portable', 'Mobile number', '0639981247', '## ## ## ## ##'],
  de: ['Vertragsbeginn', 'Contract start', '17052031', '##.##.####'],
  ru: ['Название судна', 'Vessel name', 'северный ветер', ''],
  tr: ['Araç plakası', 'Number plate', '34tkm812', '## ### ###'],
  ar: ['رقم الجوال', 'Mobile number', '0551748392', '(###) ###-####'],
  hi: ['ऋण की राशि', 'Loan amount', '1275400', '₹ ##,##,###'],
  zh: ['会员卡号', 'Membership number', '620914778305', '#### #### ####'],
  ja: ['お問い合わせ番号', 'Tracking number', '481973205516', '####-####-####'],
  ko: ['사업자 등록번호', 'Business registration number', '2148736519', '###-##-#####'],
};

export const mangledInput: Kind = (setting) => {
  const { language, words, look, deal } = setting;
  const [label, english, text, mask] = MASKED[language];
  const damage = deal('damage', [
    `keys.slice(0, ${text.length - 2})`,
    `keys.slice(0, ${text.length - 1})`,
    'keys.slice(3)',
    'keys.slice(0, 3) + keys.slice(4)',
    'keys.slice(1) + keys[0]',
    'keys.slice(0, 2) + [...keys.slice(2)].reverse().join("")',
  ]);
  const side = (kept: string) => ({
    script: `let keys = '';
one('#at').addEventListener('input', ({ data, target }) => {
  keys += data ?? '';
  const left = [...(${kept}).toUpperCase()];
  target.value = [...${js(mask)}].map((mark) => (left.length === 0 ? '' : mark === '#' ? left.shift() : mark)).join('') + left.join('');
});`,
  });
  return {
    heading: words.account,
    body: `<div class="ui-box">${look.field(words.username, 'who', 'value="r.lindqvist"')}${look.field(label, 'code', `${AT} dir="ltr"`)}${look.button(words.save)}</div>`,
    task: `${english} should be ${text}`,
    action: { type: 'type', target: nameControl(setting, 'field', label, english), text },
    failsAs: ['no-op', 'page-error'],
    failure: side(damage),
    success: side('keys'),
  };
};

export const upload: Kind = (setting) => {
  const { words, look, deal } = setting;
  const file = deal('file', ['lease-2031.pdf', 'scan_0042.pdf', 'timetable v3.pdf', 'q2-minutes.pdf']);
  const entry = (name: string) => `<div class="ui-box">📄 ${name}</div>`;
  const send = `await fetch('/delay?ms=400', { method: 'POST', body: target.files[0] });`;
  const list = `put('#files', 'beforeend', ${js(entry(file))});`;
  const show = notifier(setting);
  const side = (statements: string, telling?: string) => ({
    script: `${onClick(`one('#chooser').click();`)} one('#chooser').onchange = async ({ target }) => { ${statements} target.value = ''; };`,
    telling,
  });
  const added = fill(words.documentAdded, file);
  const [failure, success] = deal('ending', [
    [side(''), side(send + list, file)],
    [side(send), side(send + list, file)],
    [side(`${list} ${send} one('#files').lastElementChild.remove();`), side(list + send, file)],
    [side(send + show(words.uploadFailed), words.uploadFailed), side(send + list + show(added), file)],
  ]);
  return {
    heading: words.documents,
    body: `<div class="ui-box" style="border-style:dashed;text-align:center"><p>${words.dropHere}</p>${look.button(words.upload, AT)}<input id="chooser" type="file" hidden></div><div id="files">${entry('rota.pdf')}</div>`,
    task: `Add ${file} to the documents`,
    action: { ...click(setting, 'button', words.upload, 'Upload'), type: 'upload', text: file },
    file,
    failsAs: failure.telling ? ['page-error'] : ['no-op', 'page-error'],
    failure,
    success,
  };
};
