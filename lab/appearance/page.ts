// A page with a toolbar of icons or a grid of pictures. No control has a name, and a click says nothing of which it was.
import type { Random } from '../support/random.js';
import { svgOf, type Drawing } from './sets.js';

export const VIEWPORT = { width: 880, height: 560 };

const THEMES = [
  { paper: '#fff', bar: '#f3f4f6', ink: '#1f2937', line: '#d1d5db' },
  { paper: '#fafafa', bar: '#fff', ink: '#5f6368', line: '#999' },
  { paper: '#17181c', bar: '#26282e', ink: '#e5e7eb', line: '#4b5563' },
  { paper: '#0f172a', bar: '#0f172a', ink: '#94a3b8', line: '#334155' },
];

function toolbarStyle(random: Random, { bar, ink, line }: (typeof THEMES)[number]): string {
  const button = random.pick([
    'border:0;background:none',
    'border:0;background:none',
    `border:1px solid ${line};background:none;border-radius:${random.int(0, 8)}px`,
    `border:1px solid ${line};background:${bar};border-radius:6px`,
    `border:0;background:${line}66;border-radius:50%`,
    'border:0;background:#2563eb;color:#fff;border-radius:6px',
  ]);
  const direction = random.chance(0.25) ? 'column' : 'row';
  return `main{flex-direction:${direction === 'row' ? 'column' : 'row'}}
    nav{flex-direction:${direction};gap:${random.pick([0, 2, 4, 8, 12])}px;background:${bar};padding:8px}
    button{color:${ink};padding:${random.int(5, 11)}px;${button}}`;
}

function gridStyle(random: Random, { bar, ink, line }: (typeof THEMES)[number]): string {
  const tile = random.pick([
    'border:0;background:none',
    `border:1px solid ${line};background:${bar}`,
    'border:0;background:#fde9c8;color:#333',
  ]);
  return `nav{flex-wrap:wrap;align-content:start;gap:${random.int(8, 20)}px;width:600px;padding:12px}
    button{color:${ink};padding:${random.int(8, 18)}px;border-radius:${random.int(0, 12)}px;${tile}}`;
}

export function pageOf(random: Random, drawings: Drawing[], kind: 'icons' | 'pictures'): string {
  const theme = random.pick(THEMES);
  const size =
    kind === 'icons' ? random.pick([16, 16, 18, 20, 24, 24, 28, 32]) : random.pick([40, 48, 64, 80, 96, 112]);
  const hasPrices = kind === 'pictures' && random.chance(0.4);
  const price = (): string => (hasPrices ? `<p>$${random.int(4, 90)}.00</p>` : '');
  const answer = random.expand(
    '{1 item selected|Done|Selection updated|Ready for the next step|Your choice is shown here}',
  );
  const showsChoice = random.chance(0.3);
  return `<!doctype html><meta charset="utf-8"><style>
    body{margin:0;font:14px ${random.pick(['sans-serif', 'Liberation Sans', 'serif'])};background:${theme.paper};color:${theme.ink}}
    h1{font-size:20px;margin:14px}main,nav{display:flex}section{padding:16px;flex:1}svg{display:block}p{margin:8px 0 0}
    ${kind === 'icons' ? toolbarStyle(random, theme) : gridStyle(random, theme)}
    button{outline:0}button.on{box-shadow:0 0 0 2px #3b82f6}aside{margin-top:24px;padding:16px;width:170px;background:#3b82f633}
    </style><h1>${random.expand('{Workspace|Studio|Catalogue|Team space|Overview}')}</h1>
    <main><nav>${drawings.map((drawing) => `<button>${svgOf(drawing, size)}${price()}</button>`).join('')}</nav>
    <section><p>Quarterly notes for the northern office.</p><p>Last opened on 12 May by Ana.</p><aside hidden></aside></section></main>
    <script>document.body.onclick = ({ target }) => {
      const [button, aside] = [target.closest('button'), document.querySelector('aside')];
      for (const other of document.querySelectorAll('button')) other.classList.toggle('on', other === button);
      aside.hidden = false;
      aside.innerHTML = (${showsChoice} ? button.firstChild.outerHTML : '') + '<p>${answer}</p>';
    }</script>`;
}
