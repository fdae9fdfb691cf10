export const SHELVES = ['coffee', 'tea', 'equipment'] as const;
export type Shelf = (typeof SHELVES)[number];

interface Details {
  shelf: Shelf;
  price: number;
  /** Names a template of the shop's page. */
  drawing: 'bag' | 'tin' | 'kettle' | 'mug' | 'dripper';
  colour: string;
}

export const CATALOGUE = {
  blend: { shelf: 'coffee', price: 18, drawing: 'bag', colour: '#d9694a' },
  espresso: { shelf: 'coffee', price: 16, drawing: 'bag', colour: '#3f7d6b' },
  decaf: { shelf: 'coffee', price: 14, drawing: 'bag', colour: '#3d4f85' },
  green: { shelf: 'tea', price: 12, drawing: 'tin', colour: '#6b9a45' },
  black: { shelf: 'tea', price: 9, drawing: 'tin', colour: '#6d5a9e' },
  ginger: { shelf: 'tea', price: 11, drawing: 'tin', colour: '#c78a2b' },
  kettle: { shelf: 'equipment', price: 54, drawing: 'kettle', colour: '#47525e' },
  dripper: { shelf: 'equipment', price: 24, drawing: 'dripper', colour: '#b5574f' },
  mug: { shelf: 'equipment', price: 19, drawing: 'mug', colour: '#3b83a3' },
} satisfies Record<string, Details>;

export type Product = keyof typeof CATALOGUE;
export const PRODUCTS = Object.keys(CATALOGUE) as Product[];

export const DISCOUNT = { code: 'WELCOME10', share: 0.1 };
