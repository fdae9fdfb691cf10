import { find, stamp } from '../dom.js';
import { CATALOGUE, DISCOUNT, PRODUCTS, SHELVES, type Product } from './catalogue.js';
import { directionOf, PHRASES, type Language, type Phrase } from './languages.js';
import type { Request, Server } from './server.js';

export interface Shop {
  speak(language: Language): void;
  dismissNotice(): void;
  /** Starts a new visit, with an empty cart. */
  reset(): void;
}

/** Leaves the page alone where it is right already, as any framework does. */
function write(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Children that stay are not touched, and so keep the focus. */
function fill(list: Element, children: Element[]): void {
  for (const child of [...list.children]) if (!children.includes(child)) child.remove();
  list.append(...children.filter((child) => !child.isConnected));
}

/** A copy of a template whose buttons act on `value`. */
function partFor(templateId: string, value: Phrase): HTMLElement {
  const part = stamp(templateId);
  find('[data-say=""]', part).dataset.say = value;
  for (const button of part.querySelectorAll('button')) Object.assign(button, { value, id: `${button.name}-${value}` });
  return part;
}

function cardOf(product: Product): HTMLElement {
  const card = partFor('product', product);
  card.style.setProperty('--product', CATALOGUE[product].colour);
  find('.art', card).append(stamp(`drawing-${CATALOGUE[product].drawing}`));
  return card;
}

/** An ordinary little shop. It knows nothing of the agent or the critic. */
export function openShop(server: Server): Shop {
  const cards = new Map(PRODUCTS.map((product) => [product, cardOf(product)]));
  const lines = new Map(PRODUCTS.map((product) => [product, partFor('line', product)]));
  const code = find<HTMLInputElement>('#code');
  const email = find<HTMLInputElement>('#email');
  let language: Language = 'en';
  let notice: { phrase?: Phrase; about?: string } = {};

  const say = (phrase: string): string => PHRASES[language][phrase as Phrase];
  const money = (amount: number): string =>
    amount.toLocaleString(language, { style: 'currency', currency: 'USD', currencyDisplay: 'narrowSymbol' });

  function renderShelf(): void {
    const { shelf, saved } = server.session;
    for (const each of SHELVES) find(`#shelf-${each}`).ariaCurrent = each === shelf ? 'page' : null;
    find('#shelf').dataset.say = shelf;
    const shelved = [...cards].filter(([product]) => CATALOGUE[product].shelf === shelf);
    for (const [product, card] of shelved) {
      write(find('.price', card), money(CATALOGUE[product].price));
      find('[name=save]', card).ariaPressed = String(saved.has(product));
    }
    fill(
      find('.products'),
      shelved.map(([, card]) => card),
    );
  }

  function renderCart(): void {
    const { cart, isDiscounted } = server.session;
    let sum = 0;
    for (const [product, count] of cart) {
      write(find('.count', lines.get(product)), `${count} ×`);
      write(find('.price', lines.get(product)), money(count * CATALOGUE[product].price));
      sum += count * CATALOGUE[product].price;
    }
    fill(
      find('.lines'),
      [...cart.keys()].map((product) => lines.get(product)!),
    );
    find('.empty').hidden = cart.size > 0;
    find('#apply').hidden = code.readOnly = isDiscounted;
    find('#uncode').hidden = find('.total s').hidden = !isDiscounted;
    write(find('.total s'), money(sum));
    write(find('.total b'), money(isDiscounted ? sum * (1 - DISCOUNT.share) : sum));
  }

  function renderWords(): void {
    for (const part of document.querySelectorAll<HTMLElement>('[data-say]')) write(part, say(part.dataset.say!));
    for (const part of document.querySelectorAll<HTMLElement>('[data-label]')) {
      part.ariaLabel = say(part.dataset.label!);
      if (part instanceof HTMLInputElement) part.placeholder = part.ariaLabel;
    }
    const { phrase, about = '' } = notice;
    const sentence = phrase ? say(phrase).replace('{product}', say(about)).replace('{code}', DISCOUNT.code) : '';
    write(find('[role=status]'), phrase === 'failed' ? '' : sentence);
    write(find('[role=alert]'), phrase === 'failed' ? sentence : '');
  }

  function render(): void {
    find('.store').hidden = find('nav').hidden = server.session.isOrdered;
    find('.receipt').hidden = !server.session.isOrdered;
    renderShelf();
    renderCart();
    renderWords();
  }

  function dismissNotice(): void {
    notice = {};
    renderWords();
  }

  function setBusy(isBusy: boolean): void {
    find('main').ariaBusy = isBusy ? 'true' : null;
    find('.loading').hidden = !isBusy;
  }

  async function submit(button: HTMLButtonElement): Promise<void> {
    const { name, value } = button;
    const hadFocus = button === document.activeElement && document.hasFocus();
    dismissNotice();
    setBusy(true);
    const request = { name, value: name === 'apply' ? code.value : value } as Request;
    notice = { phrase: await server.send(request).catch(() => 'failed' as const), about: value };
    setBusy(false);
    if (name === 'continue' && !server.session.isOrdered) code.value = email.value = '';
    render();
    // The focus must not be lost with a button that has gone.
    if (hadFocus && !button.offsetParent)
      find(server.session.isOrdered ? '#continue' : 'form button:not([hidden])').focus();
  }

  find('nav').append(...SHELVES.map((shelf) => partFor('tab', shelf)));
  document.addEventListener('click', (event) => {
    const button = (event.target as Element).closest('button');
    if (!button) return;
    event.preventDefault();
    void submit(button);
  });
  render();

  return {
    speak(chosen) {
      language = chosen;
      Object.assign(document.documentElement, { lang: language, dir: directionOf(language) });
      render();
    },
    dismissNotice,
    reset() {
      server.reset();
      notice = {};
      code.value = email.value = '';
      render();
    },
  };
}
