// Bundled, and run in every walked page before the page's own scripts.
import '../../../record/page/main.js';
import { startDistractor, stopDistractor } from './distractor.js';
import { mend, sabotage } from './sabotage.js';
import { choose, controls, reaches } from './targets.js';
import { listen, rest, view } from './view.js';

const walk = { choose, controls, listen, mend, reaches, rest, sabotage, startDistractor, stopDistractor, view };
window.walk = walk;

declare global {
  interface Window {
    walk: typeof walk;
  }
}
