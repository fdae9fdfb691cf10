export const CATEGORIES = ['Coffee', 'Tea', 'Equipment'] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Product {
  name: string;
  notes: string;
  price: number;
  category: Category;
  /** The id of a drawing in the page's SVG sprite. */
  drawing: 'bag' | 'tin' | 'kettle' | 'mug' | 'dripper';
  colour: string;
}

export const PRODUCTS: Product[] = [
  { name: 'Ethiopia Guji', notes: 'Peach, jasmine', price: 18, category: 'Coffee', drawing: 'bag', colour: '#d9694a' },
  { name: 'Colombia Huila', notes: 'Cherry, cocoa', price: 16, category: 'Coffee', drawing: 'bag', colour: '#3f7d6b' },
  { name: 'House Espresso', notes: 'Toffee, almond', price: 14, category: 'Coffee', drawing: 'bag', colour: '#3d4f85' },
  { name: 'Spring Sencha', notes: 'Green tea, 80 g', price: 12, category: 'Tea', drawing: 'tin', colour: '#6b9a45' },
  { name: 'Earl Grey', notes: 'Black tea, 100 g', price: 9, category: 'Tea', drawing: 'tin', colour: '#6d5a9e' },
  { name: 'Masala Chai', notes: 'Spiced, 100 g', price: 11, category: 'Tea', drawing: 'tin', colour: '#c78a2b' },
  {
    name: 'Steel Kettle',
    notes: 'Gooseneck, 1 l',
    price: 54,
    category: 'Equipment',
    drawing: 'kettle',
    colour: '#47525e',
  },
  {
    name: 'Ceramic Dripper',
    notes: 'For two cups',
    price: 24,
    category: 'Equipment',
    drawing: 'dripper',
    colour: '#b5574f',
  },
  {
    name: 'Stoneware Mug',
    notes: 'Glazed, 300 ml',
    price: 19,
    category: 'Equipment',
    drawing: 'mug',
    colour: '#3b83a3',
  },
];

export const DISCOUNT = { code: 'WELCOME10', share: 0.1 };
