import type { Action, Outcome } from '../../../../src/core/types.js';
import type { LiveCase } from '../../case.js';

/**
 * A page and its look-alikes. The variant `hit` succeeds. ` ~name` in a tag aims the variant of that name at the
 * element, and a variant without a mark of its own is aimed at ` ~hit`. Scripts read the variant's name from `V`.
 */
export interface Scene extends Pick<LiveCase, 'id' | 'task' | 'action' | 'file' | 'html'> {
  language?: string;
  /** Further variants that succeed. */
  good?: string[];
  /** Variants in which something else reacts. */
  wrong?: string[];
  /** Variants of which nothing stays. */
  idle?: string[];
  /** Variants that end on another value than the one asked for, which either name of a failure fits. */
  astray?: string[];
}

const MARK = / ~(\w+)/g;

const LOOKS = [
  'body{font:15px system-ui;background:#f5f6f8;--ink:#2457c5;--round:6px}main{max-width:860px;margin:20px auto;background:#fff;padding:8px 28px 28px}',
  'body{font:16px Georgia,serif;background:#fffdf7;--ink:#8a3b12;--round:0}main{max-width:760px;margin:16px 70px}',
  'body{font:14px Arial;background:#16191f;color:#e3e6ea;color-scheme:dark;--ink:#2b8a78;--round:8px}main{max-width:1000px;margin:24px auto}',
  'body{font:13px Verdana;--ink:#444;--round:2px}main{margin:10px 24px;max-width:1100px}',
  'body{font:15px sans-serif;background:#f3effa;--ink:#6b3fb5;--round:16px}main{max-width:700px;margin:32px auto}',
];

const STYLE = `body{margin:0}h1{font-size:1.5em}h2,h3{font-size:1.1em}a{color:inherit}
button,input,select,textarea{font:inherit;color:inherit;padding:6px 11px;border:1px solid #8888;border-radius:var(--round);background:#8881}
button,[onclick]{cursor:pointer}table{border-collapse:collapse;width:100%}td,th{padding:7px;text-align:start;border-bottom:1px solid #8884}
label{display:block;margin:10px 0}ul{padding:0;list-style:none}li{padding:7px}small{opacity:.7}[hidden]{display:none!important}
.row{display:flex;gap:12px;align-items:center;margin:8px 0}.cols{display:flex;gap:16px;align-items:start}.cols>*,.grow{flex:1}
.card{border:1px solid #8885;border-radius:var(--round);padding:12px;margin:8px 0}.chip{padding:5px 11px;border-radius:14px;border:1px solid #8886}
.on,[aria-selected=true],[aria-pressed=true],[aria-checked=true],[aria-current=page]{background:var(--ink);color:#fff}
.toast{position:fixed;bottom:24px;left:24px;padding:12px 20px;background:#303338;color:#fff;border-radius:var(--round)}`;

const SCRIPT = `const $=s=>document.querySelector(s),$$=s=>[...document.querySelectorAll(s)],later=(f,ms=450)=>setTimeout(f,ms),
put=(s,t)=>{$(s).innerHTML=t},flip=(e,a)=>e.setAttribute(a,e.getAttribute(a)!='true'),
pick=(e,a='aria-selected',v=true)=>{for(const o of e.parentNode.children)o.setAttribute(a,o==e&&v)},
only=e=>{$$('.on').forEach(o=>o.classList.remove('on'));e.classList.add('on')},
toast=t=>document.body.insertAdjacentHTML('beforeend','<div class=toast role=status>'+t+'</div>')`;

/** Renders rows that are written `cell|cell;cell|cell ~mark`. */
export const each = (rows: string, render: (mark: string, ...cells: string[]) => string): string =>
  rows
    .split(';')
    .map((row) => render(row.match(MARK)?.join('') ?? '', ...row.replace(MARK, '').split('|')))
    .join('');

/** Text that changes by itself, such as an advert. */
export const ticker = (...texts: string[]): string =>
  `<aside class=card id=spot>${texts[0]}</aside><script>let turn=0;setInterval(()=>$('#spot')&&put('#spot',${JSON.stringify(texts)}[++turn%${texts.length}]),600)</script>`;

export const CLOCK = `<time></time><script>setInterval(()=>put('time',new Date().toLocaleTimeString('en-GB')),250)</script>`;

export const click = (target: string): Action => ({ type: 'click', target });
export const type = (target: string, text: string): Action => ({ type: 'type', target, text });
export const select = (target: string, text: string): Action => ({ type: 'select', target, text });

export function casesOf(kind: string, scenes: Scene[]): LiveCase[] {
  return scenes.flatMap(({ id, language = 'en', html, good = [], wrong = [], idle = [], astray = [], ...step }, n) => {
    const variants = (names: string[], ...expect: Outcome[]): LiveCase[] =>
      names.map((name) => {
        const aim = html.includes(` ~${name}`) ? name : 'hit';
        const body = html.replace(MARK, (_, mark) => (mark === aim ? ' id="at"' : ''));
        const head = `<meta charset=utf-8><style>${STYLE}${LOOKS[n % LOOKS.length]}</style><script>const V='${name}';${SCRIPT}</script>`;
        return {
          ...step,
          id: `aim-${id}/${name}`,
          kind,
          language,
          expect,
          html: `<!doctype html><html lang=${language} dir=${language === 'ar' ? 'rtl' : 'ltr'}>${head}<main>${body}</main>`,
        };
      });
    return [
      ...variants(['hit', ...good], 'success'),
      ...variants(wrong, 'wrong-target'),
      ...variants(idle, 'no-op'),
      ...variants(astray, 'no-op', 'wrong-target'),
    ];
  });
}
