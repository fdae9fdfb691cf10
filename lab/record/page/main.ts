// Bundled, and run in every recorded page before the page's own scripts.
import { dress, undress } from './dress.js';
import { settle, state } from './state.js';
import { elementAt, survey } from './survey.js';
import { translatePage } from './translate.js';

let restyled = false;

/** Once for each document, since it makes the browser work out every style again. */
function restyle(font: string): void {
  if (restyled) return;
  restyled = true;
  const sheet = new CSSStyleSheet();
  const text = 'body,p,a,li,td,th,h1,h2,h3,h4,label,input,button,select,textarea';
  sheet.replaceSync(
    `*,*::before,*::after{transition:none!important;scroll-behavior:auto!important}
     ${font && `:is(${text}):not([class*=icon],[class*=fa-]){font-family:'${font}'!important}`}`,
  );
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

const lab = { dress, undress, settle, state, survey, elementAt, restyle, translatePage };
window.lab = lab;

declare global {
  interface Window {
    lab: typeof lab;
  }
}
