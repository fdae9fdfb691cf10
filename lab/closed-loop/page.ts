// Runs in every page of the closed loop: makes the app mishandle the next action, and reaches the data of apps without a server.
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

interface Grid {
  db?: { clients: object[] };
  $(selector: string): { jsGrid(method: string, ...args: unknown[]): void };
}

const grid = window as unknown as Grid;
const clients = (): object[] | undefined => structuredClone(grid.db?.clients);

function setClients(list: object[]): void {
  grid.db!.clients.splice(0, Infinity, ...list);
  // A dialog is a step of its own, which no fault here is about.
  grid.$('#jsGrid').jsGrid('option', 'confirmDeleting', false);
  grid.$('#jsGrid').jsGrid('loadData');
}

/** Gives a function that puts back what the page holds now, which an event of this type is about to change. */
function remember(type: string): () => void {
  const list = clients();
  if (list && type === 'click') return () => setClients(list);
  const todos = todosOf()?.toJSON();
  if (todos) return () => setTodos(todos);
  const fields = [...document.querySelectorAll<HTMLInputElement>('input, textarea')];
  const values = fields.map(({ value }) => value);
  return () => fields.forEach((field, i) => (field.value = values[i]));
}

/** In the manner of the app's own notices, or as a toast. It goes with the next click or key that gets through. */
function refuse({ message, isToast }: Fault): void {
  const notice = Object.assign(document.createElement('div'), { textContent: message });
  const content = document.querySelector('#content, #main:not(section)');
  if (isToast) {
    notice.style.cssText = 'position:fixed;right:24px;bottom:24px;padding:12px 18px;background:#333;color:#fff';
    document.body.append(notice);
  } else if (content) {
    notice.className = 'alert alert-info confirm';
    content.prepend(notice);
  } else {
    notice.style.cssText = 'margin-top:60px;text-align:center;font-size:16px';
    document.querySelector('#info, #jsGrid')!.before(notice);
  }
  notices.push(notice);
}

const notices: Element[] = [];
const dismiss = (): void => notices.splice(0).forEach((notice) => notice.remove());
for (const type of ['click', 'dblclick', 'keypress']) document.addEventListener(type, dismiss, true);

function arm(fault: Fault, type: string): void {
  const restore = remember(type);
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

Object.assign(window, { bench: { arm, setTodos, todos, setClients, clients } });
