import { find, onClick } from './dom.js';

const notice = find('#notice');
let undo: (() => void) | undefined;

/** Says what a command did. It stays until it is closed or the reader labels a step, so that it can be undone. */
export function showNotice(text: string, onUndo?: () => void): void {
  undo = onUndo;
  find('#notice p').textContent = text;
  find('#undo').hidden = !onUndo;
  notice.classList.toggle('open', text !== '');
}

export const closeNotice = (): void => showNotice('');

onClick('#close-notice', closeNotice);
onClick('#undo', () => {
  undo?.();
  closeNotice();
});
