import { DISCOUNT, type Product, type Shelf } from './catalogue.js';
import type { Phrase } from './languages.js';

export type Request =
  | { name: 'shelf'; value: Shelf }
  | { name: 'add' | 'save' | 'remove'; value: Product }
  | { name: 'apply' | 'uncode' | 'checkout' | 'cancel' | 'continue'; value: string };

export interface Session {
  shelf: Shelf;
  cart: Map<Product, number>;
  saved: Set<Product>;
  isDiscounted: boolean;
  isOrdered: boolean;
}

export type Trouble = 'refusal' | 'server-error' | 'slow-server';

const REFUSALS: Partial<Record<Request['name'], Phrase>> = {
  add: 'soldOut',
  shelf: 'shelfClosed',
  continue: 'shelfClosed',
  apply: 'codeDeclined',
  checkout: 'ordersPaused',
};

function newSession(): Session {
  return { shelf: 'coffee', cart: new Map(), saved: new Set(), isDiscounted: false, isOrdered: false };
}

/** The shop's back end, kept in the page so that the demo is a static site. */
export class Server {
  session = newSession();
  /** Strikes the next request. */
  trouble: Trouble | undefined;
  /** Whether the last request was turned down. */
  hasRefused = false;
  /** Lets a slow request through. */
  catchUp = (): void => {};

  reset(): void {
    this.session = newSession();
  }

  /** Resolves with the notice for the shopper, if there is one. */
  async send(request: Request): Promise<Phrase | undefined> {
    const { trouble } = this;
    this.trouble = undefined;
    this.hasRefused = false;
    if (trouble === 'server-error') throw new Error('Internal Server Error');
    if (trouble === 'refusal') return this.refuse(REFUSALS[request.name] ?? 'changesPaused');
    if (trouble === 'slow-server') await new Promise<void>((resolve) => (this.catchUp = resolve));
    return this.handle(request);
  }

  private refuse(notice: Phrase): Phrase {
    this.hasRefused = true;
    return notice;
  }

  private handle({ name, value }: Request): Phrase | undefined {
    const { session } = this;
    const { cart, saved } = session;
    switch (name) {
      case 'shelf':
        session.shelf = value;
        return undefined;
      case 'add':
        cart.set(value, (cart.get(value) ?? 0) + 1);
        return 'added';
      case 'remove':
        if (cart.get(value)! > 1) cart.set(value, cart.get(value)! - 1);
        else cart.delete(value);
        return 'removed';
      case 'save':
        if (saved.delete(value)) return 'unsaved';
        saved.add(value);
        return 'saved';
      case 'apply':
        session.isDiscounted = value.trim().toUpperCase() === DISCOUNT.code;
        return session.isDiscounted ? 'applied' : this.refuse('unknownCode');
      case 'uncode':
        session.isDiscounted = false;
        return 'uncoded';
      case 'checkout':
        session.isOrdered = cart.size > 0;
        return session.isOrdered ? undefined : this.refuse('emptyCart');
      case 'cancel':
        session.isOrdered = false;
        return 'cancelled';
      case 'continue':
        this.reset();
        return undefined;
    }
  }
}
