import { createHash } from 'node:crypto';
import type { Catalogue, Language } from './words/common.js';

/** A made-up site's style and its habits of markup. */
export interface Look {
  brand: string;
  css: string;
  /** What the site calls the class that the kinds write as `ui-NAME`. */
  className(name: string): string;
  frame(brand: string, links: string, content: string): string;
  button(label: string, attributes?: string): string;
  field(label: string, key: string, attributes?: string): string;
}

const hashed = (name: string) => `_${createHash('sha256').update(name).digest('hex').slice(0, 6)}`;

export const LOOKS: Look[] = [
  {
    brand: 'Quillfeather',
    css: `:root{--paper:#fbf7ee;--ink:#33291c;--panel:#fffdf8;--line:#d9ccb0;--tint:#7a4b12;--round:2px;font:17px/1.45 "Noto Serif",serif}
.ui-top{text-align:center;border-bottom:3px double var(--line);padding:16px}.ui-top b{display:block;font-size:26px}.ui-top a{margin:0 14px}.ui-page{width:760px;margin:22px auto}`,
    className: (name) => `qf-${name}`,
    frame: (brand, links, content) =>
      `<header class="ui-top"><b>${brand}</b><nav>${links}</nav></header><article class="ui-page">${content}</article>`,
    button: (label, attributes = '') => `<button type="button" class="ui-button" ${attributes}>${label}</button>`,
    field: (label, _key, attributes = '') => `<p><label>${label}<br><input ${attributes}></label></p>`,
  },
  {
    brand: 'NOCTULE',
    css: `:root{color-scheme:dark;--paper:#0b1620;--ink:#d5e4ee;--panel:#122434;--line:#27445c;--tint:#1489a0;--round:6px;font:14px/1.5 "DejaVu Sans",sans-serif}
body{display:flex}.ui-top{width:210px;height:100vh;background:#060d14;padding:22px}.ui-top a{display:block;margin-top:18px;color:inherit}.ui-page{width:800px;padding:30px 40px}`,
    className: hashed,
    frame: (brand, links, content) =>
      `<div class="ui-top"><b>${brand}</b>${links}</div><div class="ui-page">${content}</div>`,
    button: (label, attributes = '') =>
      `<div role="button" tabindex="0" class="ui-button" ${attributes}><span>${label}</span></div>`,
    field: (label, key, attributes = '') =>
      `<div style="margin:14px 0"><div id="${key}">${label}</div><input aria-labelledby="${key}" ${attributes}></div>`,
  },
  {
    brand: 'Registra 4.2',
    css: `:root{--paper:#e4e4dc;--ink:#111;--panel:#fff;--line:#8d8d85;--tint:#28527a;--round:0;font:13px/1.35 "Liberation Sans",sans-serif}
.ui-top{background:linear-gradient(#51779c,#28527a);color:#fff;padding:8px 12px}.ui-top a{color:#fff;margin:0 10px}.ui-page{padding:10px 16px;width:860px}.ui-button{background:#eee;color:#000;border:2px outset #ccc;padding:2px 10px}`,
    className: (name) => `ctl00_${name}`,
    frame: (brand, links, content) =>
      `<div class="ui-top"><b>${brand}</b>${links}</div><form class="ui-page" onsubmit="return false">${content}</form>`,
    button: (label, attributes = '') => `<input type="button" class="ui-button" value="${label}" ${attributes}>`,
    field: (label, _key, attributes = '') =>
      `<table role="presentation"><tr><td width="190">${label}:</td><td><input ${attributes}></td></tr></table>`,
  },
  {
    brand: 'plumtree',
    css: `:root{--paper:#fdeff5;--ink:#40203a;--panel:#fff;--line:#efcade;--tint:#9c2f7f;--round:20px;font:16px/1.5 "Noto Sans",sans-serif}
.ui-top{display:flex;gap:26px;margin:14px 120px;padding:12px 28px;border-radius:40px;background:#fff;box-shadow:0 3px 14px #9c2f7f22}.ui-top b{flex:1}.ui-page{width:720px;margin:20px auto}`,
    className: (name) => `plum__${name}`,
    frame: (brand, links, content) =>
      `<nav class="ui-top"><b>${brand}</b>${links}</nav><main class="ui-page">${content}</main>`,
    button: (label, attributes = '') =>
      `<button class="ui-button" ${attributes}><svg width="9" height="9" aria-hidden="true"><circle cx="4.5" cy="4.5" r="4" fill="currentColor"/></svg> <span>${label}</span></button>`,
    field: (label, _key, attributes = '') => `<p><input placeholder="${label}" ${attributes}></p>`,
  },
  {
    brand: 'Civic Desk',
    css: `:root{--paper:#fff;--ink:#0c0c0c;--panel:#f2f2f0;--line:#666;--tint:#0a6b3d;--round:0;font:18px/1.35 "Liberation Sans",sans-serif}
.ui-top{background:#0c0c0c;color:#fff;padding:12px 150px;border-bottom:8px solid #f2b705}.ui-top a{color:#fff;margin-inline-start:26px;font-size:15px}.ui-page{margin:22px 150px;width:760px}.ui-button{box-shadow:0 3px #032b18;font-weight:700}`,
    className: (name) => `civic-c-${name}`,
    frame: (brand, links, content) =>
      `<div role="banner" class="ui-top"><b>${brand}</b>${links}</div><div role="main" class="ui-page">${content}</div>`,
    button: (label, attributes = '') => `<a role="button" tabindex="0" class="ui-button" ${attributes}>${label}</a>`,
    field: (label, key, attributes = '') =>
      `<fieldset style="border:0;padding:0;margin:14px 0"><legend>${label}</legend><input name="${key}" title="${label}" ${attributes}></fieldset>`,
  },
  {
    brand: 'tundra/',
    css: `:root{color-scheme:dark;--paper:#26231f;--ink:#eadfcb;--panel:#322e28;--line:#5a5245;--tint:#e2a33b;--round:4px;font:15px/1.5 "DejaVu Sans Mono",monospace}
.ui-top{position:fixed;inset:auto 0 0;background:#191714;padding:12px 60px}.ui-top a{margin-inline-start:30px}.ui-page{width:820px;margin:46px 60px}.ui-button{background:none;color:var(--tint)}`,
    className: (name) => `t${hashed(`t${name}`)}`,
    frame: (brand, links, content) =>
      `<site-view style="display:block" class="ui-page">${content}</site-view><div class="ui-top"><b>${brand}</b>${links}</div>`,
    button: (label, attributes = '') => `<span class="ui-button" ${attributes}>${label}</span>`,
    field: (label, _key, attributes = '') =>
      `<div style="margin:14px 0"><small>${label}</small><div><input ${attributes}></div></div>`,
  },
];

const BASE_CSS = `*{box-sizing:border-box}body{margin:0;background:var(--paper);color:var(--ink)}a{color:var(--tint)}h1{font-size:1.5rem;margin:.4em 0}h3{margin:0 0 .5em}
input{font:inherit;padding:.4em .6em;border:1px solid var(--line);border-radius:var(--round)}input:not([type]){width:330px}td,th{padding:.5em .7em;text-align:start}
.ui-button{display:inline-block;font:inherit;cursor:pointer;padding:.4em 1em;background:var(--tint);color:#fff;border:1px solid var(--tint);border-radius:var(--round)}.ui-button:hover{opacity:.86}
.ui-box{background:var(--panel);border:1px solid var(--line);border-radius:var(--round);padding:.8em 1.1em;margin:.6em 0}.ui-line{display:flex;gap:.7em;align-items:center;flex-wrap:wrap}.ui-faint{opacity:.65}
.ui-float{position:fixed;z-index:5;max-width:430px;box-shadow:0 6px 20px #0005}dialog{color:inherit;max-width:480px}dialog.ui-box{margin:auto}`;

/** In scope for each page's script. `ask` has the server answer with the given JSON. */
const PAGE_SCRIPT = `const one = (selector) => document.querySelector(selector);
const ask = (op, reply, ms, method = 'POST') => fetch('/json?' + new URLSearchParams({ op, ms, body: JSON.stringify(reply) }), { method }).then((response) => response.json());
const put = (selector, where, html) => one(selector).insertAdjacentHTML(where, html);`;

export interface Content {
  heading: string;
  body: string;
  script: string;
}

export function render(look: Look, language: Language, words: Catalogue, { heading, body, script }: Content): string {
  const links = [words.dashboard, words.images, words.reports, words.account]
    .map((label) => `<a href="#">${label}</a>`)
    .join(' ');
  return `<!doctype html><html lang="${language}" dir="${language === 'ar' ? 'rtl' : 'ltr'}"><head><meta charset="utf-8"><title>${look.brand}</title>
<style>${BASE_CSS}${look.css}</style></head><body>
${look.frame(look.brand, links, `<div id="view"><h1>${heading}</h1>${body}</div>`)}
<script>{${PAGE_SCRIPT}
${script}}</script></body></html>`.replace(/\bui-([a-z]+)/g, (_, name: string) => look.className(name));
}
