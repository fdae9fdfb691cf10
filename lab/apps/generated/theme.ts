import type { Random } from '../../support/random.js';

/** A whole design system drawn by lot. Hover, focus and "on" each get a look of their own, as telling them apart is the lesson. */
export function makeTheme(random: Random): string {
  const dark = random.chance(0.2);
  const hue = random.pick([210, 215, 225, 250, 160, 145, random.int(0, 359), random.int(0, 359)]);
  const grey = (lightness: number): string =>
    `hsl(${hue} ${random.int(0, 14)}% ${dark ? 108 - lightness : lightness}%)`;
  const accent = `hsl(${hue} ${random.int(50, 90)}% ${dark ? 62 : random.int(32, 50)}%)`;
  const tint = `color-mix(in srgb,${accent} ${random.int(8, 22)}%,transparent)`;
  const hover = (): string =>
    random.pick([
      `background:${grey(random.int(90, 96))}`,
      `background:${grey(94)}`,
      `color:${accent}`,
      'text-decoration:underline',
      '',
      'box-shadow:0 1px 4px #0005',
    ]);
  const chosen = (): string =>
    random.pick([
      `background:${tint};color:${accent}`,
      `background:${tint};font-weight:700`,
      `background:${accent};color:#fff`,
      `box-shadow:inset 0 -3px ${accent};color:${accent}`,
      `box-shadow:inset 3px 0 ${accent};background:${tint}`,
    ]);
  const ring = random.pick([
    `outline:2px solid ${accent}`,
    `outline:none;border-color:${accent}`,
    `outline:3px solid ${tint};border-color:${accent}`,
    '',
    '',
  ]);
  const line = `1px solid ${grey(random.int(70, 90))}`;
  const radius = `border-radius:${random.pick([0, 3, 4, 6, 8, 18])}px`;
  const pad = random.int(3, 10);
  const box = random.int(13, 20);
  const paper = grey(random.int(96, 100));
  return `
    *{box-sizing:border-box} body{margin:0;font:${random.int(12, 16)}px/1.4 '${random.pick(['Inter', 'Roboto', 'Liberation Sans', 'Open Sans', 'DejaVu Sans'])}';background:${paper};color:${grey(random.int(10, 28))};accent-color:${accent};color-scheme:${dark ? 'dark' : 'light'}}
    header{display:flex;gap:14px;align-items:center;padding:${pad + 4}px 18px;border-bottom:${line};${random.pick(['', '', `background:${accent};color:#fff`, 'background:#1e2633;color:#fff'])}}
    header b:first-child{margin-right:auto;font-size:1.25em} .shell{display:flex} main{flex:1;min-width:0;padding:${random.int(8, 30)}px;max-width:${random.pick([640, 900, 2000])}px}
    nav{width:${random.int(130, 240)}px;min-height:92vh;padding:8px;background:${grey(random.int(94, 100))}} nav a{display:flex;justify-content:space-between;padding:${pad}px 10px;${radius}}
    @media(max-width:600px){.shell{display:block} nav{display:flex;width:auto;min-height:0;overflow:hidden;white-space:nowrap}}
    a{color:inherit;text-decoration:none} a,[role],.icon{cursor:pointer} nav a:hover,[role=tab]:hover,[role=option]:hover{${hover()}} nav a.active{${chosen()}}
    [role=tab]{display:inline-block;padding:${pad}px 14px} [role=tab].active{${chosen()}} p a{color:${accent}} p a:hover{text-decoration:underline}
    button,input,textarea,select{font:inherit;color:inherit} button{padding:${pad}px 13px;${radius};border:${line};background:${grey(random.int(93, 100))};color:${grey(15)}}
    button:hover{filter:brightness(${random.between(0.85, 0.97)})} button.primary{background:${accent};border-color:${accent};color:#fff} button.danger{background:#d3302f;border-color:#d3302f;color:#fff} button.on{${chosen()}}
    input:read-write,textarea,select{padding:${pad}px 9px;${radius};border:${line};background:${paper};color:${grey(12)};width:${random.int(150, 330)}px;max-width:60vw} :is(input:read-write,textarea):focus{${ring}}
    .line{display:flex;gap:${random.int(6, 14)}px;align-items:center;margin:${random.int(6, 16)}px 0;position:relative;flex-wrap:wrap} .spread{justify-content:space-between;max-width:${random.int(220, 460)}px} .field{display:block}
    .field>label{${random.pick(['display:block;margin-bottom:3px', 'display:inline-block;width:130px'])}}
    .tick{flex:none;width:${box}px;height:${box}px;border:${random.int(1, 2)}px solid ${grey(50)};border-radius:${random.pick([0, 3, 4, 20])}px;font-size:${box - 4}px;line-height:${box - 3}px;text-align:center} .tick:hover{${random.pick([`border-color:${accent}`, `box-shadow:0 0 0 6px ${tint}`, ''])}}
    .tick.on{${random.pick([`background:${accent};border-color:${accent};color:#fff`, `color:${accent}`, `background:${accent};color:${accent};box-shadow:inset 0 0 0 2px ${paper}`])}} .tick.on::after{content:'✓'}
    .switch{flex:none;width:${2 * box}px;height:${box + 2}px;border-radius:20px;padding:2px;background:${grey(random.int(65, 86))}} .switch::after{content:'';display:block;width:${box - 2}px;height:${box - 2}px;border-radius:50%;background:#fff}
    .switch.on{background:${accent}} .switch.on::after{margin-left:auto} .icon{font-family:FontAwesome;padding:5px;border-radius:50%;color:${grey(48)};font-size:${box}px;line-height:1} header .icon{color:inherit}
    .icon:hover{${random.pick([`background:${grey(90)}`, `color:${grey(10)}`, ''])}} .icon.on{color:${random.pick(['#f2b100', '#e0245e', accent])}} .count{padding:0 6px;${random.pick(['', 'background:#d33;color:#fff;border-radius:9px', `background:${tint};border-radius:9px`])}}
    .row{display:flex;gap:9px;align-items:center;padding:${pad}px;border-bottom:${line};white-space:nowrap;overflow:hidden} .row:hover{${hover()}} .row.selected{${random.pick([`background:${tint}`, ''])}} .row b{flex:none;width:140px;overflow:hidden} .row small{margin-left:auto}
    .menu{position:absolute;top:100%;z-index:2;min-width:150px;background:${paper};color:${grey(15)};border:${line};${random.pick(['', 'box-shadow:0 4px 12px #0003'])}} [role=option]{padding:${pad}px 12px}
    .cards{display:flex;flex-wrap:wrap;gap:16px} .card{width:${random.int(150, 260)}px;padding:10px;border:${line};${radius}} summary{cursor:pointer;padding:${pad}px 0}
    dialog{border:${line};${radius};padding:20px;width:340px;background:${paper};color:inherit} dialog::backdrop{background:rgb(0 0 0/${random.int(0, 60)}%)} .error{color:#d92d20;font-size:.88em;width:100%} .empty{padding:18vh 0;text-align:center;opacity:.65}`;
}
