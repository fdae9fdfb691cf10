import { AT, click, js, type Kind, onClick } from '../pair.js';
import { type ByLanguage, TITLES } from '../words/common.js';

const OPTIONS: ByLanguage<[label: string, english: string]> = {
  en: ['Paperless statements', 'Paperless statements'],
  es: ['Renovación automática', 'Automatic renewal'],
  pt: ['Perfil público', 'Public profile'],
  fr: ['Rappels par SMS', 'Text reminders'],
  de: ['Abwesenheitsnotiz', 'Out-of-office reply'],
  ru: ['Резервное копирование', 'Backups'],
  tr: ['Konum paylaşımı', 'Location sharing'],
  ar: ['الترجمة التلقائية', 'Automatic translation'],
  hi: ['ऑटो भुगतान', 'Autopay'],
  zh: ['夜间免打扰', 'Do not disturb at night'],
  ja: ['置き配を希望', 'Leave at the door'],
  ko: ['자동 재생', 'Autoplay'],
};

const WIDGET_CSS = `button{all:unset;display:block;cursor:pointer}i{display:block;font-style:normal;width:44px;height:24px;line-height:24px}
.slide{border-radius:12px;background:radial-gradient(circle at 12px,#fff 9px,#999 10px)}.slide.set{background:radial-gradient(circle at 32px,#fff 9px,#2a8f5a 10px)}
.star::after{content:"☆";font-size:24px}.star.set::after{content:"★";color:#e09b00}.tick::after{content:"☐";font-size:22px}.tick.set::after{content:"☑"}`;

export const rollback: Kind = (setting) => {
  const { language, words, deal } = setting;
  const [label, english] = OPTIONS[language];
  const shape = deal('shape', ['slide', 'tick', 'slide', 'star']);
  const home = deal('home', ['document', 'shadow', 'frame']);
  const aria = deal('aria', ['role="switch" aria-checked="false"', '']);
  const widget = `<style>${WIDGET_CSS.replace('button{', '[data-knob]{')}</style><button type="button" data-knob ${aria} aria-label="${label}"><i class="${shape}"></i></button>`;
  // The frame is written in place, so that its handler is there before any click.
  const mount = {
    document: `const root = one('#at'); root.innerHTML = ${js(widget)};`,
    shadow: `const root = one('#at').attachShadow({ mode: 'open' }); root.innerHTML = ${js(widget)};`,
    frame: `one('#at').innerHTML = '<iframe scrolling="no" style="border:0;width:44px;height:24px;display:block;color-scheme:light"></iframe>';
const root = one('iframe').contentDocument; root.write(${js(`<!doctype html><body style="margin:0;background:#fff">${widget}`)}); root.close();`,
  }[home];
  const side = (kept: boolean) => ({
    script: `${mount}
const knob = root.querySelector('button');
const draw = (on) => { knob.firstChild.classList.toggle('set', on); if (knob.role) knob.ariaChecked = on; };
knob.onclick = async () => { draw(true); draw((await ask('preference', { enabled: ${kept} }, ${deal('wait', [300, 550, 850])}, 'PATCH')).enabled); };`,
  });
  return {
    heading: words.settings,
    body: `<div class="ui-box">${words.email}: r.lindqvist@example.net</div><div class="ui-box ui-line"><span style="flex:1">${label}</span><div ${AT} style="width:44px;height:24px"></div></div>`,
    task: `Switch on: ${english}`,
    action: click(setting, 'option', label, english),
    failsAs: ['no-op', 'page-error'],
    failure: side(false),
    success: side(true),
  };
};

const COUNTED: ByLanguage<[button: string, english: string, counter: string, advert: string]> = {
  en: ['Add to shortlist', 'Add to shortlist', 'Shortlist', 'Mattress sale ends soon'],
  es: ['Guardar en favoritos', 'Save to favourites', 'Favoritos', 'Vuelos baratos a Roma'],
  pt: ['Comparar', 'Compare', 'Em comparação', 'Frete grátis hoje'],
  fr: ['Lire plus tard', 'Read later', 'À lire', 'La fibre à prix doux'],
  de: ['Merken', 'Bookmark', 'Merkzettel', 'Jetzt Stromtarif wechseln'],
  ru: ['В подборку', 'Add to collection', 'Подборка', 'Скидки на шины'],
  tr: ['Takip et', 'Follow', 'Takip edilenler', 'Tatilde erken rezervasyon'],
  ar: ['أضف إلى قائمتي', 'Add to my list', 'قائمتي', 'عروض العطور'],
  hi: ['इच्छा सूची में डालें', 'Add to wish list', 'इच्छा सूची', 'त्योहारी सेल शुरू'],
  zh: ['加入收藏', 'Add to favourites', '收藏夹', '新茶上市 限时特惠'],
  ja: ['候補に追加', 'Add to shortlist', '候補', '温泉宿が今だけお得'],
  ko: ['관심 목록에 담기', 'Add to watch list', '관심 목록', '운동화 특가 진행 중'],
};

export const inertControl: Kind = (setting) => {
  const { language, look, deal } = setting;
  const [label, english, counter, advert] = COUNTED[language];
  const count = deal('count', [1, 5, 18]);
  const rotate = `let turn = 0;
setInterval(() => { one('#promo').style.background = ['#b4431f', '#1f6fb4', '#5c8a1c'][++turn % 3]; one('#promo b').textContent = '−' + (10 + (turn % 7) * 5) + '%'; }, ${deal('pace', [450, 700, 1100])});`;
  const works = onClick(`one('#tally').textContent = ${count + 1};`);
  const cover = (style: string) => `put('body', 'beforeend', '<div style="position:fixed;inset:0;${style}"></div>');`;
  const fault = deal('fault', [
    `one('#at').setAttribute('disabled', ''); one('#at').ariaDisabled = true; one('#at').style.opacity = 0.5;`,
    `one('#at').ariaDisabled = true;`,
    works + cover(''),
    works + cover('background:#8882'),
    '',
    `${works} one('#at').style.pointerEvents = 'none';`,
  ]);
  return {
    heading: TITLES[language][1],
    body: `<div class="ui-line"><div class="ui-box" style="flex:1"><p>★ 4.6 · 10:00–16:00</p>${look.button(label, AT)}</div>
<div id="promo" style="width:260px;height:190px;padding:20px;color:#fff;background:#b4431f">${advert}<br><b style="font-size:44px">−10%</b></div></div>
<small class="ui-box" style="position:fixed;inset-inline-end:14px;${deal('place', ['top:96px', 'bottom:60px'])}">${counter} <span id="tally">${count}</span></small>`,
    task: `${english}: ${TITLES.en[1]}`,
    action: click(setting, 'button', label, english),
    failsAs: ['no-op'],
    failure: { script: rotate + fault },
    success: { script: rotate + works },
  };
};
