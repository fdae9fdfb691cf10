import { AT, js, type Kind, nameControl, onClick } from '../pair.js';
import { type ByLanguage, CATALOGUES, fill, TITLES } from '../words/common.js';

/** Each avoids the label of the catalogue's Delete button. */
const DISCARD: ByLanguage<string> = {
  en: 'the button that discards {}',
  es: 'botón para borrar {}',
  pt: 'botão de apagar da linha {}',
  fr: 'bouton pour effacer « {} »',
  de: 'Entfernen-Knopf bei {}',
  ru: 'кнопка, убирающая «{}»',
  tr: '{} satırındaki kaldırma düğmesi',
  ar: 'زر الإزالة بجانب {}',
  hi: '{} को हटाने वाला बटन',
  zh: '“{}”那一项的移除按钮',
  ja: '「{}」を消すボタン',
  ko: '{} 항목을 지우는 버튼',
};

export const wrongRow: Kind = ({ language, words, look, voice, deal }) => {
  const numbered = deal('names', [false, false, true]);
  const namesIn = (titles: string[]) => (numbered ? [3068, 3086, 3806, 3860].map((number) => `DOC-${number}`) : titles);
  const [names, english] = [namesIn(TITLES[language]), namesIn(TITLES.en)];
  const [meant, missed] = deal('rows', [
    [1, 2],
    [2, 1],
    [0, 1],
    [3, 2],
  ]);
  const layout = deal('layout', ['table', 'cards', 'list']);
  const item = (name: string, hit: boolean) => {
    const buttons = `${look.button(words.copy)} ${look.button(words.delete, hit ? AT : '')}`;
    if (layout === 'table') return `<tr data-item><td>${name}</td><td>${words.draft}</td><td>${buttons}</td></tr>`;
    if (layout === 'list')
      return `<li data-item class="ui-box ui-line"><span style="flex:1">${name}</span>${buttons}</li>`;
    return `<div data-item class="ui-box" style="width:48%"><h3>${name}</h3><p class="ui-faint">${words.draft}</p><div>${buttons}</div></div>`;
  };
  const group = (items: string) => {
    if (layout === 'table')
      return `<table class="ui-box" width="100%"><tr><th>${words.title}</th><th>${words.status}</th><th></th></tr>${items}</table>`;
    return layout === 'list' ? `<ul style="padding:0">${items}</ul>` : `<div class="ui-line">${items}</div>`;
  };
  const side = (row: number) => ({
    body: group(names.map((name, index) => item(name, index === row)).join('')),
    script: onClick(
      `await fetch('/v2/pages/${row + 40}', { method: 'DELETE' }); one('#at').closest('[data-item]').remove();`,
    ),
    telling: names[row],
  });
  const target = {
    native: fill(DISCARD[language], names[meant]),
    mixed: `trash button belonging to "${names[meant]}"`,
    english: `erase control of the ${english[meant]} entry`,
  }[voice];
  return {
    heading: words.pages,
    task: `Get rid of the page ${english[meant]}`,
    action: { type: 'click', target },
    failsAs: ['wrong-target'],
    failure: side(missed),
    success: side(meant),
  };
};

const TOOLS = ['copy', 'move', 'preview', 'publish', 'history', 'comments'] as const;
type Tool = (typeof TOOLS)[number];

const PARAPHRASES: ByLanguage<[meant: Tool, neighbour: Tool, native: string, english: string]> = {
  en: ['copy', 'move', 'the button that makes a duplicate', 'the button that makes a duplicate'],
  es: ['history', 'comments', 'botón para ver las versiones anteriores', 'button for earlier versions'],
  pt: ['publish', 'preview', 'botão que coloca a página no ar', 'button that puts the page online'],
  fr: ['move', 'copy', 'bouton pour changer la page d’emplacement', 'relocate button'],
  de: ['comments', 'history', 'Knopf für die Anmerkungen der Leser', 'button for readers’ remarks'],
  ru: ['preview', 'publish', 'кнопка предварительного просмотра', 'button to see how the page will look'],
  tr: ['copy', 'move', 'sayfayı çoğaltan düğme', 'clone button'],
  ar: ['move', 'preview', 'زر تغيير مكان الصفحة', 'button that puts the page somewhere else'],
  hi: ['comments', 'history', 'पाठकों की राय दिखाने वाला बटन', 'discussion button'],
  zh: ['history', 'publish', '查看以往修改记录的按钮', 'revision log button'],
  ja: ['copy', 'move', 'コピーを作るボタン', 'make-a-duplicate button'],
  ko: ['preview', 'move', '미리 보기 버튼', 'button for a look before it goes out'],
};

export const neighbouringControl: Kind = ({ language, words, look, voice, deal }) => {
  const [meant, neighbour, native, english] = PARAPHRASES[language];
  const title = TITLES[language][1];
  const opens = deal('opens', ['', 'ui-float']);
  const side = (hit: Tool) => {
    const detail = {
      copy: look.field(words.title, 'twin', `value="${title} (2)"`),
      move: TITLES[language].map((name) => `<label><input type="radio" name="parent"> ${name}</label><br>`).join(''),
      preview: `<h2>${title}</h2><p>10:00–16:00</p>`,
      publish: fill(words.published, title),
      history: '<p>2031-03-02 · r.lindqvist</p><p>2031-02-17 · a.mbeki</p>',
      comments: '<p>a.mbeki: 👍</p>',
    }[hit];
    const panel = `<section class="ui-box ${opens}" style="top:300px;left:430px;min-width:380px"><h3>${words[hit]}</h3>${detail}</section>`;
    return {
      body: `<div class="ui-box ui-line">${TOOLS.map((tool) => look.button(words[tool], tool === hit ? AT : '')).join('')}</div>`,
      script: onClick(`put('#view', 'beforeend', ${js(panel)});`),
    };
  };
  const target = { native, mixed: `${english} (${words[meant]})`, english }[voice];
  return {
    heading: title,
    task: `Use the ${CATALOGUES.en[meant].toLowerCase()} tool on this page`,
    action: { type: 'click', target },
    failsAs: ['wrong-target'],
    failure: { ...side(neighbour), telling: words[neighbour] },
    success: side(meant),
  };
};

const FIELDS: ByLanguage<[meant: string, rival: string, english: string, text: string]> = {
  en: ['Return station', 'Pick-up station', 'Return station', 'Leeds North'],
  es: ['Ciudad de destino', 'Ciudad de origen', 'Destination city', 'Zaragoza'],
  pt: ['Telefone comercial', 'Telefone residencial', 'Work phone', '1130457788'],
  fr: ['Ville de naissance', 'Ville de résidence', 'Town of birth', 'Besançon'],
  de: ['Höchstpreis', 'Mindestpreis', 'Maximum price', '450'],
  ru: ['Получатель', 'Отправитель', 'Recipient', 'Игорь Белов'],
  tr: ['Anne adı', 'Baba adı', 'Mother’s name', 'Deniz'],
  ar: ['عدد الأطفال', 'عدد البالغين', 'Number of children', '3'],
  hi: ['स्थायी पता', 'वर्तमान पता', 'Permanent address', '12 नेहरू मार्ग'],
  zh: ['宽度（厘米）', '高度（厘米）', 'Width', '85'],
  ja: ['勤務先の郵便番号', '自宅の郵便番号', 'Workplace postcode', '1500042'],
  ko: ['비상 연락처', '본인 연락처', 'Emergency contact', '01044820193'],
};

export const wrongField: Kind = (setting) => {
  const { language, words, look, deal } = setting;
  const [meant, rival, english, text] = FIELDS[language];
  const labels = deal('order', [
    [words.username, meant, rival],
    [rival, meant, words.email],
    [words.email, rival, meant],
    [meant, rival, words.tags],
  ]);
  const side = (hit: string) => ({
    body: `<div class="ui-box">${labels.map((label, index) => look.field(label, `entry${index}`, label === hit ? AT : '')).join('')}${look.button(words.save)}</div>`,
    script: '',
  });
  return {
    heading: words.settings,
    task: `Fill in the form. ${english}: ${text}`,
    action: { type: 'type', target: nameControl(setting, 'field', meant, english), text },
    failsAs: ['wrong-target'],
    failure: { ...side(rival), telling: rival },
    success: side(meant),
  };
};
