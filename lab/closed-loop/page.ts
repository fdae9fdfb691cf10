// Runs in every page of the closed loop: makes the app mishandle the next action, and reaches TodoMVC's data.
import type { Fault } from './protocol.js';

interface Todos {
  toJSON(): { title: string; completed: boolean }[];
  reset(todos: object[]): void;
  invoke(method: 'save'): void;
}

const todosOf = (): Todos | undefined => (window as { app?: { todos: Todos } }).app?.todos;

function setTodos(todos: object[]): void {
  const list = todosOf()!;
  list.reset(todos.map((todo, order) => ({ ...todo, order, id: `todo-${order}` })));
  list.invoke('save');
}

/** Gives a function that puts back what the page holds now. */
function remember(): () => void {
  const todos = todosOf()?.toJSON();
  if (todos) return () => setTodos(todos);
  const fields = [...document.querySelectorAll<HTMLInputElement>('#content input')];
  const values = fields.map(({ value }) => value);
  return () => fields.forEach((field, i) => (field.value = values[i]));
}

/** In the manner of the app's own notices, or as a toast. It goes with the next click or key that gets through. */
function refuse({ message, isToast }: Fault): void {
  const notice = Object.assign(document.createElement('div'), { textContent: message });
  const content = document.querySelector('#content');
  if (isToast) {
    notice.style.cssText = 'position:fixed;right:24px;bottom:24px;padding:12px 18px;background:#333;color:#fff';
    document.body.append(notice);
  } else if (content) {
    notice.className = 'alert alert-info';
    content.prepend(notice);
  } else {
    notice.style.cssText = 'margin-top:60px;text-align:center;font-size:16px';
    document.querySelector('#info')!.before(notice);
  }
  notices.push(notice);
}

const notices: Element[] = [];
const dismiss = (): void => notices.splice(0).forEach((notice) => notice.remove());
for (const type of ['click', 'dblclick', 'keypress']) document.addEventListener(type, dismiss, true);

function arm(fault: Fault, type: string): void {
  const restore = remember();
  const strike = (event: Event): void => {
    if (fault.kind === 'rollback') return void setTimeout(restore, fault.delayMs);
    event.preventDefault();
    event.stopPropagation();
    if (fault.kind !== 'refusal') return;
    dismiss();
    setTimeout(refuse, fault.delayMs, fault);
  };
  addEventListener(type, strike, { capture: true, once: true });
}

const todos = (): object[] | undefined =>
  todosOf()
    ?.toJSON()
    .map(({ title, completed }) => ({ title, completed }));

Object.assign(window, { bench: { arm, setTodos, todos } });
