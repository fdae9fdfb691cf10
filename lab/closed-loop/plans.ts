import type { Task } from './protocol.js';

export interface PlannedStep {
  type: 'click' | 'type' | 'select';
  element: HTMLElement;
  target: string;
  text?: string;
}

/** The scripted agent: reads the task's instruction and gives the steps that solve it. Runs in the page. */
export function planOf(task: Task): PlannedStep[] {
  const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
  const one = (selector: string): HTMLElement => all(selector)[0];
  const query = one('#query').innerText;
  const quoted = [...query.matchAll(/"([^"]*)"/g)].map((match) => match[1]);
  const withText = (selector: string, text: string): HTMLElement =>
    all(selector).filter((element) => element.textContent?.trim() === text)[0];
  const click = (element: HTMLElement, kind: string): PlannedStep => ({
    type: 'click',
    element,
    target: `${element.textContent?.trim()} ${kind}`,
  });
  const type = (selector: string, text: string, target = 'text field'): PlannedStep => ({
    type: 'type',
    element: one(selector),
    target,
    text,
  });
  const tick = (name: string, kind: string): PlannedStep => ({
    type: 'click',
    element: withText('label', name).querySelector('input') as HTMLElement,
    target: `${name} ${kind}`,
  });
  const chosen = /^Select (.*?)( from the list)? and click/.exec(query)?.[1] ?? '';
  const submitting = (...steps: PlannedStep[]): PlannedStep[] => [
    ...steps,
    click(one('button.secondary-action'), 'button'),
  ];

  switch (task) {
    case 'choose-list':
      return submitting({ type: 'select', element: one('select'), target: 'list', text: chosen });
    case 'click-button':
      return [click(withText('#area button', quoted[0]), 'button')];
    case 'click-button-sequence':
      return [click(one('#subbtn'), 'button'), click(one('#subbtn2'), 'button')];
    case 'click-checkboxes':
      return submitting(...(chosen === 'nothing' ? [] : chosen.split(', ')).map((name) => tick(name, 'checkbox')));
    case 'click-collapsible-nodelay':
      return submitting(click(one('h3'), 'section'));
    case 'click-dialog-2':
      return [click(quoted[0] === 'x' ? one('.ui-dialog-titlebar button') : withText('button', quoted[0]), 'button')];
    case 'click-link':
      return [click(withText('.alink', quoted[0]), 'link')];
    case 'click-option':
      return submitting(tick(chosen, 'radio'));
    case 'click-tab':
      return [click(withText('#area a', /Tab #\d/.exec(query)?.[0] ?? ''), 'tab')];
    case 'copy-paste':
      return submitting(type('#answer-input', (one('#to-copy') as HTMLTextAreaElement).value));
    case 'enter-password':
      return submitting(
        type('#password', quoted[0], 'Password field'),
        type('#verify', quoted[0], 'Verify password field'),
      );
    case 'enter-text':
    case 'enter-text-dynamic':
      return submitting(type('#tt', quoted[0]));
    case 'enter-text-2':
      return submitting(type('#tt', query.includes('upper case') ? quoted[0].toUpperCase() : quoted[0].toLowerCase()));
    case 'login-user':
      return submitting(type('#username', quoted[0], 'Username field'), type('#password', quoted[1], 'Password field'));
    case 'read-table':
      return submitting(
        type('#tt', withText('td', one('#query .bold').innerText).nextElementSibling?.textContent ?? ''),
      );
    case 'simple-arithmetic': {
      const [left, operator, right] = one('#math-problem').innerText.split(' ');
      const [a, b] = [Number(left), Number(right)];
      return submitting(type('#math-answer', String({ '+': a + b, '-': a - b, x: a * b }[operator])));
    }
  }
}
