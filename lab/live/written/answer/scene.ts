import type { Action, Outcome } from '../../../../src/core/types.js';
import type { LiveCase } from '../../case.js';

const BASE = `*{box-sizing:border-box}body{margin:0;font:15px/1.5 sans-serif;color:#222}nav a{margin:0 12px}
button{font:inherit;padding:7px 16px;border:0;border-radius:5px;background:var(--tone);color:#fff}
input,select,textarea{font:inherit;padding:6px;min-width:260px}label{display:block;margin:10px 0}
td,th{padding:8px 18px;border-bottom:1px solid #8884;text-align:start}dialog{max-width:460px;border-radius:8px}
.box:not(:empty){padding:12px;margin:12px 0;border:1px solid #8886;background:#8881}.red{color:#c21a1a}
.toast{position:fixed;bottom:24px;inset-inline-end:24px;padding:12px 18px;border-radius:6px;color:#fff}`;

const MOTION = `.spin{display:inline-block;width:16px;height:16px;border:2px solid #999;border-top-color:#0000;
border-radius:50%;animation:turn 1s linear infinite}@keyframes turn{to{rotate:1turn}}
.bone{height:46px;margin:12px 0;background:#ccc;animation:fade 1s infinite alternate}@keyframes fade{to{opacity:.4}}`;

const LOOKS = {
  shop: `:root{--tone:#d9540b}header{display:flex;gap:40px;padding:18px 60px;box-shadow:0 1px 5px #0003}main{padding:10px 60px}`,
  admin: `:root{--tone:#2563eb}body{display:flex;min-height:100vh}header{width:210px;padding:20px;background:#1e293b;color:#eee}
nav a{display:block;margin:14px 0}main{flex:1;padding:10px 34px;background:#f8fafc}`,
  office: `:root{--tone:#00703c}body{font:17px/1.5 serif}header{padding:14px 200px;background:#123;color:#fff}
main{padding:10px 200px}button{border-radius:0}`,
  dark: `:root{--tone:#238636;color-scheme:dark}body{background:#0d1117;color:#d5dbe2;font-size:13px}
header{display:flex;gap:24px;padding:10px;background:#21262d}main{padding:4px 26px}`,
  card: `:root{--tone:#6d3fd1}body{background:#ecebf3}header{padding:14px;text-align:center}
main{width:600px;margin:10px auto;padding:14px 30px 30px;border-radius:14px;background:#fff}`,
};

/** What every scene's script may call. */
const LIBRARY = `const $=s=>document.querySelector(s),pause=ms=>new Promise(r=>setTimeout(r,ms));
const add=(tag,html,to=document.body)=>to.appendChild(Object.assign(document.createElement(tag),{innerHTML:html}));
const say=html=>{$('#out').innerHTML=html},view=html=>{$('main').innerHTML=html},modal=html=>add('dialog',html).showModal();
const toast=(text,ms,background='#333')=>{const t=add('div',text);t.className='toast';t.style.background=background;if(ms)setTimeout(()=>t.remove(),ms)};
const address=(status,path,body,ms=120)=>'/status/'+status+path+'?ms='+ms+'&body='+encodeURIComponent(typeof body=='string'?body:JSON.stringify(body));
const post=(status,path,body,ms)=>fetch(address(status,path,body,ms),{method:'POST',body:'{}'});
const get=(status,path,body,ms)=>fetch(address(status,path,body,ms));
const visit=(path,html,status=200)=>{location.href=address(status,path,'<body style="font:16px/1.6 sans-serif;margin:50px 140px" dir="'+document.dir+'">'+html)};`;

const EVENTS: Partial<Record<Action['type'], string>> = { type: 'input', select: 'change', key: 'keydown' };

type Variant = [expect: Outcome[], value: unknown];
const variant =
  (...expect: Outcome[]) =>
  (value: unknown): Variant => [expect, value];

export const worked = variant('success');
export const refused = variant('page-error');
export const stuck = variant('timeout');
export const idle = variant('no-op');
export const crashed = variant('page-error', 'no-op');
export const undone = variant('no-op', 'page-error');

export const click = (target: string): Action => ({ type: 'click', target });

export interface Scene {
  name: string;
  /** The language, the look, the site's name and its menu. */
  site: [string, keyof typeof LOOKS, ...string[]];
  action: Action;
  task?: string;
  body: string;
  /** Handles the action's event on `#at`, with the variant's value in `v`. For a wait it runs as the page opens. */
  script: string;
  variants: Record<string, Variant>;
}

export function casesOf(kind: string, { name, site, action, task, body, script, variants }: Scene): LiveCase[] {
  const [language, look, brand, ...menu] = site;
  const style =
    BASE +
    LOOKS[look] +
    (/class="(spin|bone)/.test(body + script + JSON.stringify(variants).replaceAll('\\', '')) ? MOTION : '');
  const run =
    action.type === 'wait'
      ? script
      : `$('#at').addEventListener('${EVENTS[action.type] ?? 'click'}',async e=>{if(e.target.closest('a,button'))e.preventDefault();${script}})`;
  return Object.entries(variants).map(([label, [expect, value]]) => ({
    id: `answer-${name}/${label}`,
    kind: `answer-${kind}`,
    language,
    task,
    action,
    expect,
    html: `<!doctype html><html lang="${language}" dir="${language === 'ar' ? 'rtl' : 'ltr'}"><title>${brand}</title><style>${style}</style>
<header><b>${brand}</b><nav>${menu.map((item) => `<a>${item}</a>`).join('')}</nav></header><main>${body}</main>
<script>const v=${JSON.stringify(value)};${LIBRARY}${run}</script>`,
  }));
}
