import type { Random } from '../../support/random.js';

export interface Theme {
  css: string;
  layout: 'top' | 'side' | 'both' | 'bare';
}

/** The style sheet is terse because a new document carries it in its address. */
export function createTheme(random: Random): Theme {
  const dark = random.chance(0.22);
  const hue = random.int(0, 359);
  const shade = (light: number, saturation = 12) => `hsl(${hue} ${saturation} ${dark ? 106 - light : light})`;
  const [paper, card, line, ink] = [shade(random.int(94, 100)), shade(dark ? 88 : 100), shade(82), shade(14)];
  const accent = `hsl(${hue} ${random.int(35, 85)} ${dark ? 58 : random.int(30, 46)})`;
  const radius = `border-radius:${random.pick([0, 2, 4, 6, 10, 16])}px`;
  const pad = random.int(4, 10);
  const filled = `background:${accent};color:#fff;border:0`;
  const outlined = `background:${card};color:${ink};border:1px solid ${line}`;
  const solid = random.chance(0.4);
  const tint = (name: string, of: number) =>
    `.${name}{${solid ? `background:hsl(${of} 60 38);color:#fff` : `background:hsl(${of} 75 93);color:hsl(${of} 70 26)`}}.bare.${name}{background:none;color:hsl(${of} 70 ${dark ? 68 : 36})}`;
  const font = random.pick(['sans-serif', 'system-ui', 'Arial', 'Verdana', 'Georgia,serif', 'serif', 'monospace']);
  const css = `*{box-sizing:border-box}[hidden]{display:none!important}
body{margin:0;font:${random.int(13, 17)}px/1.4 ${font};background:${paper};color:${ink};color-scheme:${dark ? 'dark' : 'light'}}
a,.link{color:${accent};cursor:pointer;text-decoration:${random.pick(['none', 'underline'])}}h1{font-size:${random.int(19, 30)}px;margin:6px 0}h2,h3,p{margin:8px 0}
header{display:flex;gap:22px;align-items:center;padding:${pad + 4}px 20px;${random.pick([filled, outlined, 'background:#222;color:#eee'])}}header a{color:inherit}
.cols{display:flex}.side{flex:0 0 ${random.int(150, 230)}px;padding:16px}.side a{display:block;padding:${pad}px}
main{flex:1;min-width:0;padding:14px 22px;max-width:${random.pick([620, 760, 900, 1280])}px;margin:0 ${random.pick(['auto', '0'])}}
.box{${outlined};${radius};padding:${pad + 6}px;margin:10px 0${random.pick(['', ';box-shadow:0 2px 8px #0003', ';border:0'])}}
.row{display:flex;gap:${pad + 3}px;align-items:center;flex-wrap:wrap}.stack{display:flex;flex-direction:column;align-items:start;gap:8px}.grow{flex:1}.dim{opacity:.6}
.btn{display:inline-block;font:inherit;cursor:pointer;text-decoration:none;white-space:nowrap;padding:${pad}px ${pad * 2}px;${radius};${random.pick([filled, outlined, outlined])}}.main{${filled}}
.icon{display:inline-block;background:none;border:0;padding:5px;color:inherit;cursor:pointer}svg{width:18px;height:18px;fill:none;stroke:currentColor;stroke-width:2;vertical-align:middle}
${random.pick(['', '.btn:hover,.icon:hover{filter:brightness(.88)}', `.btn:focus{outline:2px solid ${accent};outline-offset:2px}`])}:disabled,.off{opacity:${random.pick([0.45, 0.6, 1])}}
.in{font:inherit;width:${random.int(240, 360)}px;padding:${pad}px;${outlined};${radius}}.field{margin:8px 0}.bad{border-color:#d33;outline:1px solid #d33}
table{border-collapse:collapse;width:100%}td,th,.line{padding:${pad}px;text-align:start;border-bottom:1px solid ${line}}
.cards{display:grid;grid-template-columns:repeat(3,1fr);gap:12px}.pic{height:${random.int(30, 80)}px;background:linear-gradient(60deg,${accent},${line})}
.on{${random.pick([filled, `box-shadow:0 3px ${accent};font-weight:700`, `background:${line}`])}}.tag{display:inline-block;padding:1px 9px;margin:2px;background:${line};border-radius:12px}
.note{padding:10px 14px;margin:6px 0;${radius}}.bare{padding:0}.plain:not(.bare){${random.pick([outlined, 'background:#333;color:#fff'])}}${tint('red', 2)}${tint('green', 140)}${tint('amber', 40)}${tint('blue', 212)}
.float{position:fixed;z-index:9;max-width:420px}.veil{position:fixed;inset:0;z-index:8;background:#000${random.int(3, 9)};display:grid;place-items:center}.veil>*,dialog.box{width:${random.int(340, 520)}px;margin:auto}
.menu{position:absolute;z-index:5;min-width:150px;margin:0}.mid{text-align:center;padding:${random.int(20, 120)}px 20px}
.spin{display:inline-block;width:1.5em;height:1.5em;border:3px solid ${line};border-top-color:${accent};border-radius:50%;animation:s 1s linear infinite}@keyframes s{to{rotate:1turn}}
.bone{height:${random.int(12, 34)}px;margin:12px 0;background:${line};${radius};${random.pick(['', 'animation:p .9s infinite alternate'])}}@keyframes p{to{opacity:.4}}`;
  return { css: css.replaceAll('\n', ''), layout: random.choose({ top: 4, side: 2, both: 3, bare: 1 }) };
}
