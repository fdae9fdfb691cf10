// The club that both database apps hold.
import { click, clickStep, type Step, type Task } from '../task.js';

export type Member = Record<'name' | 'town' | 'plan', string>;

export const MEMBERS: Member[] = [
  { name: 'Ines Carvalho', town: 'Porto', plan: 'basic' },
  { name: 'Tom Weller', town: 'Leeds', plan: 'family' },
  { name: 'Tom Walker', town: 'York', plan: 'basic' },
  { name: 'Aiko Mori', town: 'Kobe', plan: 'student' },
  { name: 'Femi Adeyemi', town: 'Ibadan', plan: 'family' },
  { name: 'Greta Lind', town: 'Lund', plan: 'basic' },
];

export const RESET = `CREATE TABLE IF NOT EXISTS members (id INTEGER PRIMARY KEY, name VARCHAR, town VARCHAR, plan VARCHAR);
  DELETE FROM members; INSERT INTO members (name, town, plan) VALUES
  ${MEMBERS.map(({ name, town, plan }) => `('${name}', '${town}', '${plan}')`).join()}`;
export const SELECT = 'SELECT name, town, plan FROM members ORDER BY id';

/** A control in a member's row, and the same one in the next. */
export function inRow(name: string, selector: string, element: string): Step {
  const at = MEMBERS.findIndex((member) => member.name === name);
  const of = (member: Member): string => `tr:not(:has(tr)):has-text("${member.name}") ${selector}`;
  return { ...clickStep(of(MEMBERS[at]), element), neighbour: of(MEMBERS[at + 1] ?? MEMBERS[at - 1]) };
}

export const follow = (name: string, selector: string, label: string): Step => ({
  ...inRow(name, selector, `${label} link in the row of ${name}`),
  undo: () => ({ tool: 'browser_navigate_back', args: {} }),
});

export const tick = (name: string, selector: string): Step => ({
  ...inRow(name, selector, `Checkbox in the row of ${name}`),
  undo: (target) => click(target, 'Checkbox'),
});

/** How one app does each kind of task. */
export interface Ways {
  edit(name: string, column: keyof Member, text: string): Step[];
  remove(name: string): Step[];
  removeAll(names: string[]): Step[];
  insert(member: Member): Step[];
}

export function tasksOf(ways: Ways): Task[] {
  const without = (names: string[]): Member[] => MEMBERS.filter(({ name }) => !names.includes(name));
  const task = (words: string, steps: Step[], goal: Member[]): Task => ({ words, steps, goal });
  const edit = (words: string, name: string, column: keyof Member, text: string): Task =>
    task(
      words,
      ways.edit(name, column, text),
      MEMBERS.map((member) => (member.name === name ? { ...member, [column]: text } : member)),
    );
  const remove = (words: string, name: string): Task => task(words, ways.remove(name), without([name]));
  const removeAll = (words: string, ...names: string[]): Task => task(words, ways.removeAll(names), without(names));
  const insert = (words: string, member: Member): Task => task(words, ways.insert(member), [...MEMBERS, member]);
  return [
    edit('Record that Tom Weller has moved to Hull', 'Tom Weller', 'town', 'Hull'),
    edit('Put Aiko Mori on the family plan', 'Aiko Mori', 'plan', 'family'),
    edit('Change the name of Greta Lind to Greta Holm', 'Greta Lind', 'name', 'Greta Holm'),
    edit('Set the town of Ines Carvalho to Braga', 'Ines Carvalho', 'town', 'Braga'),
    remove('Delete the member Tom Weller', 'Tom Weller'),
    remove('Take Femi Adeyemi off the list of members', 'Femi Adeyemi'),
    remove('Remove Tom Walker of York', 'Tom Walker'),
    removeAll('Delete Ines Carvalho and Aiko Mori in one go', 'Ines Carvalho', 'Aiko Mori'),
    removeAll('Delete both members on the family plan', 'Tom Weller', 'Femi Adeyemi'),
    insert('Add Noor Haddad of Amman, on the basic plan', { name: 'Noor Haddad', town: 'Amman', plan: 'basic' }),
    insert('Sign up Luis Ortega from Quito as a student', { name: 'Luis Ortega', town: 'Quito', plan: 'student' }),
    insert('Enter the family of Mei Chen, in Tainan', { name: 'Mei Chen', town: 'Tainan', plan: 'family' }),
  ];
}
