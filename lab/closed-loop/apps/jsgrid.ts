import { unpackNpm } from '../../apps/support/registries.js';
import { serveStatic } from '../../apps/support/static-server.js';
import { click, clickStep, inPage, WIPED, type BenchApp, type Step, type Task } from '../task.js';

interface Client {
  Name: string;
  Age: number;
  Address: string;
  Country: number;
  Married: boolean;
}

const CLIENTS: Client[] = [
  { Name: 'Rosa Ferreira', Age: 41, Address: '12 Mill Lane', Country: 5, Married: true },
  { Name: 'Dan Foster', Age: 29, Address: '3 Quay Street', Country: 3, Married: false },
  { Name: 'Dan Forster', Age: 52, Address: '80 Elm Road', Country: 2, Married: true },
  { Name: 'Li Wen', Age: 35, Address: '7 Canal Walk', Country: 6, Married: false },
  { Name: 'Odile Marchand', Age: 63, Address: '21 Rue Haute', Country: 4, Married: false },
];
const COLUMNS = ['Name', 'Age', 'Address', 'Country', 'Married'] as const;

/** A part of a task, and what it does to the list. */
interface Edit {
  steps: Step[];
  apply(clients: Client[]): Client[];
}

const buttonOf = (name: string, button: string): string => `tr:has(td:text-is("${name}")) .jsgrid-${button}-button`;
const fieldOf = (row: string, column: keyof Client): string =>
  `.jsgrid-${row}-row td:nth-child(${COLUMNS.indexOf(column) + 1}) input`;

function open(name: string): Step {
  const at = CLIENTS.findIndex(({ Name }) => Name === name);
  return {
    ...clickStep(buttonOf(name, 'edit'), `Edit button in the row of ${name}`),
    neighbour: buttonOf((CLIENTS[at + 1] ?? CLIENTS[at - 1]).Name, 'edit'),
    undo: () => click('.jsgrid-cancel-edit-button', 'Cancel edit button'),
  };
}

function edit(name: string, column: keyof Client, value: string | number | boolean): Edit {
  const [target, element] = [fieldOf('edit', column), `${column} field`];
  const entering: Step =
    typeof value === 'boolean'
      ? clickStep(target, 'Is Married checkbox')
      : { tool: 'browser_type', args: { target, element, text: String(value) }, mishap: WIPED };
  return {
    steps: [open(name), entering, clickStep('.jsgrid-update-button', 'Update button', 'refusal')],
    apply: (clients) => clients.map((client) => (client.Name === name ? { ...client, [column]: value } : client)),
  };
}

/** A deleted row cannot be brought back by anyone, so the aim does not slip here. */
const remove = (name: string): Edit => ({
  steps: [clickStep(buttonOf(name, 'delete'), `Delete button in the row of ${name}`, 'refusal', 'rollback')],
  apply: (clients) => clients.filter(({ Name }) => Name !== name),
});

function insert(Name: string, Age: number, Address: string): Edit {
  const fields = Object.entries({ Name, Age, Address }).map(([name, value]) => ({
    target: fieldOf('insert', name as keyof Client),
    name,
    type: 'textbox',
    value: String(value),
  }));
  return {
    steps: [
      clickStep('.jsgrid-insert-mode-button', 'Switch to inserting button'),
      { tool: 'browser_fill_form', args: { fields }, mishap: WIPED },
      clickStep('.jsgrid-insert-button', 'Insert button', 'refusal'),
    ],
    apply: (clients) => [...clients, { Name, Age, Address, Country: 0, Married: false }],
  };
}

const task = (words: string, ...edits: Edit[]): Task => ({
  words,
  steps: edits.flatMap(({ steps }) => steps),
  goal: edits.reduce((clients, { apply }) => apply(clients), CLIENTS),
});

export const jsGrid: BenchApp = {
  name: 'jsgrid',
  split: 'test',
  kind: 'tool',
  credit: 'jsgrid 1.5.3 (MIT)',
  install: (folder) => unpackNpm('jsgrid@1.5.3', folder),
  start: (folder) => serveStatic([folder], ['/demos/basic.html']),
  async reset(agent, origin) {
    await agent.call('browser_navigate', { url: `${origin}/demos/basic.html` });
    await inPage(agent, 'setClients', CLIENTS);
  },
  data: (agent) => inPage(agent, 'clients'),
  tasks: [
    task('Dan Foster has moved to 9 Bridge Row', edit('Dan Foster', 'Address', '9 Bridge Row')),
    task('Correct the age of Li Wen to 36', edit('Li Wen', 'Age', 36)),
    task('Rename Rosa Ferreira to Rosa Lima', edit('Rosa Ferreira', 'Name', 'Rosa Lima')),
    task('Mark Odile Marchand as married', edit('Odile Marchand', 'Married', true)),
    task('Dan Forster is no longer married', edit('Dan Forster', 'Married', false)),
    task('Delete the client Dan Forster', remove('Dan Forster')),
    task('Take Li Wen off the list', remove('Li Wen')),
    task('Remove Rosa Ferreira and Odile Marchand', remove('Rosa Ferreira'), remove('Odile Marchand')),
    task('Add Sami Aalto, 44, of 5 Pier Road', insert('Sami Aalto', 44, '5 Pier Road')),
    task('Enter a new client, Ada Obi, who is 27 and lives at 2 Hill View', insert('Ada Obi', 27, '2 Hill View')),
    task(
      'Replace Dan Foster with Eva Novak, 31, of 6 Park End',
      remove('Dan Foster'),
      insert('Eva Novak', 31, '6 Park End'),
    ),
    task('Set the age of Dan Foster to 30, and delete Li Wen', edit('Dan Foster', 'Age', 30), remove('Li Wen')),
  ],
};
