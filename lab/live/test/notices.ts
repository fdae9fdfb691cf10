import { js, type Setting } from './pair.js';

const CORNERS = ['top:70px;right:24px', 'bottom:64px;left:24px', 'bottom:64px;right:24px'];
const CARRIERS = ['toast', 'banner', 'inline', 'dialog', 'brief toast', 'brief inline'] as const;

/** Gives the statements that show a message. Both sides of a pair show theirs in the same way. */
export function notifier({ deal, look, words }: Setting, style = ''): (message: string) => string {
  const carrier = deal('carrier', CARRIERS);
  const role = deal('live region', ['', 'role="status"', 'role="alert"']);
  const leave = carrier.startsWith('brief')
    ? `setTimeout(() => one('#note').remove(), ${deal('stay', [600, 900])});`
    : '';
  const insert = (selector: string, where: InsertPosition, html: string) =>
    `put('${selector}', '${where}', ${js(html)}); ${leave}`;
  return (message) => {
    const note = (classes: string, place = '') =>
      `<div id="note" ${role} class="${classes}" style="${place};${style}">${message}</div>`;
    switch (carrier) {
      case 'toast':
      case 'brief toast':
        return insert('body', 'beforeend', note('ui-box ui-float', deal('corner', CORNERS)));
      case 'banner':
        return insert('#view', 'afterbegin', note('ui-box', 'border-width:2px'));
      case 'inline':
      case 'brief inline':
        return insert('#view', 'beforeend', note('', 'font-size:.9em;padding:4px'));
      case 'dialog':
        return `${insert('body', 'beforeend', `<dialog class="ui-box" style="${style}"><p>${message}</p>${look.button(words.close)}</dialog>`)} one('dialog').showModal();`;
    }
  };
}
