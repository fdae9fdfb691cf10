import { find, stamp } from '../dom.js';
import { CATEGORIES, DISCOUNT, PRODUCTS, type Category, type Product } from './catalogue.js';

export interface Shop {
  element: HTMLElement;
  showError(): void;
  showSpinner(): void;
  /** Takes away the error and the spinner. */
  recover(): void;
  reset(): void;
}

interface State {
  category: Category;
  cart: Map<Product, number>;
  saved: Set<Product>;
  discounted: boolean;
  ordered: boolean;
  /** What the form refused, if anything. */
  complaint: string;
}

const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

function emptyState(): State {
  return { category: 'Coffee', cart: new Map(), saved: new Set(), discounted: false, ordered: false, complaint: '' };
}

function productCard(product: Product): HTMLElement {
  const card = stamp('product', { h3: product.name, '.notes': product.notes, '.price': money.format(product.price) });
  card.style.setProperty('--product', product.colour);
  find('svg', card).replaceWith(stamp(`drawing-${product.drawing}`));
  return card;
}

function cartLine([product, count]: [Product, number]): HTMLElement {
  return stamp('cart-line', { span: `${count} × ${product.name}`, b: money.format(count * product.price) });
}

/** An ordinary little shop. It knows nothing of the agent or the critic. */
export function openShop(element: HTMLElement): Shop {
  const part = (selector: string): HTMLElement => find(selector, element);
  const code = find<HTMLInputElement>('[name=code]', element);
  const email = find<HTMLInputElement>('[name=email]', element);
  const tabs = CATEGORIES.map((category) => ({ category, tab: stamp('tab', { span: category }) }));
  const cards = PRODUCTS.map((product) => ({ product, card: productCard(product) }));
  let state = emptyState();

  function render(): void {
    for (const { category, tab } of tabs) tab.ariaCurrent = String(category === state.category);
    for (const { product, card } of cards) {
      card.hidden = product.category !== state.category;
      find('.save', card).textContent = state.saved.has(product) ? 'Saved' : 'Save';
      find('.save', card).classList.toggle('on', state.saved.has(product));
    }
    const lines = [...state.cart];
    const subtotal = lines.reduce((sum, [product, count]) => sum + product.price * count, 0);
    const discount = state.discounted ? subtotal * DISCOUNT.share : 0;
    part('.category').textContent = state.category;
    part('.count').textContent = String(lines.reduce((sum, [, count]) => sum + count, 0));
    part('.lines').replaceChildren(...lines.map(cartLine));
    part('.lines').hidden = lines.length === 0;
    part('.empty').hidden = lines.length > 0;
    part('.apply').textContent = state.discounted ? 'Undo' : 'Apply';
    part('.discount').hidden = !state.discounted;
    part('.discount b').textContent = money.format(-discount);
    part('.total b').textContent = money.format(subtotal - discount);
    part('.complaint').textContent = state.complaint;
    part('.store').hidden = state.ordered;
    part('.receipt').hidden = !state.ordered;
  }

  function reset(): void {
    state = emptyState();
    code.value = email.value = '';
    render();
  }

  function onClick(control: HTMLElement, change: () => unknown): void {
    control.addEventListener('click', () => {
      const hadFocus = control === document.activeElement;
      state.complaint = '';
      change();
      render();
      if (hadFocus && !control.offsetParent) (state.ordered ? part('.continue') : tabs[0].tab).focus();
    });
  }

  for (const { category, tab } of tabs) {
    onClick(tab, () => {
      if (state.ordered) reset();
      state.category = category;
    });
  }
  for (const { product, card } of cards) {
    onClick(find('.add', card), () => state.cart.set(product, (state.cart.get(product) ?? 0) + 1));
    onClick(find('.save', card), () => state.saved.delete(product) || state.saved.add(product));
  }
  onClick(part('.apply'), () => {
    if (state.discounted || code.value.trim().toUpperCase() === DISCOUNT.code) state.discounted = !state.discounted;
    else state.complaint = `This code is not valid. Try ${DISCOUNT.code}.`;
  });
  onClick(part('.checkout'), () => {
    state.ordered = state.cart.size > 0;
    if (!state.ordered) state.complaint = 'Please add an item before checking out.';
  });
  onClick(part('.continue'), reset);

  part('nav').append(...tabs.map(({ tab }) => tab));
  part('.products').append(...cards.map(({ card }) => card));
  render();

  return {
    element,
    reset,
    showError: () => void (part('.banner').hidden = false),
    showSpinner: () => void (part('.loading').hidden = false),
    recover: () => void (part('.banner').hidden = part('.loading').hidden = true),
  };
}
