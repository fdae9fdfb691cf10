import type { Action, Point } from '../../../core/types.js';

const MODIFIER = /^(?:shift|ctrl|control|alt|option|command|cmd|meta|win|super)(?:left|right)?$/i;
const PASTE = /^(?:ctrl|command|cmd)(?:\+shift)?\+v$/i;
const SELECT_ALL = /^(?:ctrl|command|cmd)\+a$/i;
const TYPED_BY_KEY = new Map(Object.entries({ enter: '\n', return: '\n', space: ' ' }));

/** Follows the mouse, the keys and the clipboard through a run, and tells what their movements amount to. */
export class Desktop {
  clipboard?: { text?: string };
  pointer?: Point;
  /** What the script says of the movements that follow. */
  remark?: string;
  private pressed?: { at?: Point; hasMoved: boolean; remark?: string };
  private held: string[] = [];
  /** Whether a key went down since the held keys last did something. */
  private hasUnusedKeys = false;
  private actions: Action[] = [];
  private lastRemark?: string;

  get isMidGesture(): boolean {
    return this.pressed !== undefined;
  }

  move(to: Point | undefined): void {
    const hasMoved = !to || to.x !== this.pointer?.x || to.y !== this.pointer.y;
    this.pointer = to;
    if (this.pressed) this.pressed.hasMoved ||= hasMoved;
    else this.point('hover');
  }

  buttonDown(): void {
    if (this.actions.at(-1)?.type === 'hover') this.actions.pop();
    this.pressed = { at: this.pointer, hasMoved: false, remark: this.remark };
  }

  buttonUp(): void {
    if (!this.pressed) return;
    const { at, hasMoved, remark } = this.pressed;
    this.pressed = undefined;
    // Each leg of a path is a drag of its own.
    if (hasMoved && this.actions.at(-1)?.type === 'drag') return;
    this.add({ type: hasMoved ? 'drag' : 'click', ...at, target: remark });
  }

  /** The move that brought the pointer there is part of the action. */
  point(type: 'hover' | 'click' | 'scroll', direction?: string): void {
    if (type === 'click') this.pressed = undefined;
    const hover = this.actions.at(-1)?.type === 'hover' ? this.actions.pop() : undefined;
    this.add({ type, ...this.pointer, direction, target: type === 'scroll' ? hover?.target : this.remark });
  }

  keyDown(key: string): void {
    if (!this.held.includes(key) && this.held.length < 8) this.held.push(key);
    this.hasUnusedKeys = true;
  }

  keyUp(key: string): void {
    if (this.hasUnusedKeys && this.held.includes(key)) this.strike(this.held.join('+'));
    this.held = this.held.filter((other) => other !== key);
  }

  press(keys: string[]): void {
    this.strike([...this.held, ...keys].join('+'));
  }

  /** Clicking a field and emptying it are part of typing into it. */
  write(text: string | undefined): void {
    const last = this.actions.at(-1);
    if (last?.type === 'type') {
      last.text = last.text === undefined || text === undefined ? undefined : last.text + text;
      return;
    }
    const keyAt = (place: number): string => this.actions.at(place)?.key ?? '';
    if (/^(?:backspace|delete|del)$/i.test(keyAt(-1)) && SELECT_ALL.test(keyAt(-2))) this.actions.pop();
    if (SELECT_ALL.test(keyAt(-1))) this.actions.pop();
    const isInField = this.actions.at(-1)?.type === 'click' && this.remark === this.lastRemark;
    this.add({ ...(isInField && this.actions.pop()), type: 'type', text });
  }

  /** The actions since the last call. The pointer and its button stay as they are. */
  takeActions(): Action[] {
    if (this.hasUnusedKeys && !this.held.every((key) => MODIFIER.test(key))) this.strike(this.held.join('+'));
    const actions = this.actions.map(withEnterAsKey);
    [this.actions, this.held, this.remark] = [[], [], undefined];
    return actions;
  }

  /** Some agents type by pressing one key after another, or by pasting. */
  private strike(key: string): void {
    this.hasUnusedKeys = false;
    const last = this.actions.at(-1);
    const [typed, typedBefore] = [key, last?.key ?? ''].map(typedBy);
    if (this.clipboard && PASTE.test(key)) this.write(this.clipboard.text);
    else if (typed && last?.type === 'type') this.write(typed);
    else if (typed && typedBefore?.trim()) {
      this.actions.pop();
      this.write(typedBefore + typed);
    } else this.add({ type: 'key', key });
  }

  private add(action: Action): void {
    this.actions.push(action);
    this.hasUnusedKeys = false;
    this.lastRemark = this.remark;
  }
}

function typedBy(key: string): string | undefined {
  return /^.$/su.test(key) ? key : TYPED_BY_KEY.get(key.toLowerCase());
}

function withEnterAsKey(action: Action): Action {
  if (!action.text?.endsWith('\n')) return action;
  const text = action.text.slice(0, -1);
  return text ? { ...action, text, key: 'Enter' } : { type: 'key', key: 'Enter' };
}
