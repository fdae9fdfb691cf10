// What the generated public sites are about.
import { random } from './controls.js';

const CITY =
  '{Lisbon|Oslo|Kyoto|Denver|Austin|Porto|Dublin|Seattle|Nairobi|Lima|Prague|Vienna|Boston|Toronto|Sydney|Madrid|Hanoi|Geneva|Chicago|Naples}';
const PERSON =
  '{Maria|Chen|Olu|Priya|Jonas|Aiko|Sam|Lucia|Tom|Ines|Noor|Ivan} {Okafor|Lindqvist|Tanaka|Moreau|Silva|Novak|Reyes|Haddad|Brown|Kim}';

export interface Trade {
  brand: string;
  sections: string;
  item: string;
  detail: string;
  command: string;
  filters: string;
}

export const TRADES = {
  shop: {
    brand: '{Market|Cart|Bazaar|Outlet|Depot}{ly|hub| & Co| Plus}',
    sections:
      "{Electronics|Home & Garden|Toys|Books|Fashion|Sports|Grocery|Today's Deals|Gift Cards|New Arrivals|Best Sellers|Beauty|Pets|Customer Service|Sale|Kitchen}",
    item: '{Nordic|Acme|Lumen|Kestrel|Orbit|Terra|Pico} {wireless|leather|ceramic|foldable|organic|steel|compact|waterproof|vintage} {headphones|backpack|kettle|desk lamp|keyboard|jacket|blender|tent|mug set|monitor|sneakers} {|2|Pro|XL|Mini|500|, 2-pack}',
    detail: '${9|14|24|39|59|129|249}.{99|50|00}',
    command: '{Add to cart|Buy now|Add to basket|Quick view}',
    filters: '{Free shipping|In stock|On sale|4 stars & up|Under $25|Black|White|Large|Medium|Refurbished|Cotton}',
  },
  news: {
    brand: 'The {Daily|Morning|Evening|Weekly} {Ledger|Courier|Herald|Dispatch}',
    sections:
      '{World|Business|Politics|Science|Health|Sport|Culture|Travel|Opinion|Weather|Video|Climate|Technology|Live}',
    item: `{Council|Court|Bank|Airline|Union|Study|Museum|Startup|Coach} {in ${CITY}|} {approves|rejects|delays|unveils|warns of|wins|fails to stop|apologises for} {new rail line|budget cuts|record heat|merger plan|late goal|price rise|data error|housing deal|lost painting}`,
    detail: `{2|5|14|40} {mins|hrs} ago · ${CITY}`,
    command: '{Read more|Save|Share|Listen}',
    filters: '{Past week|Past month|Articles|Videos|Podcasts|Analysis|Most read|Local}',
  },
  booking: {
    brand: '{Stay|Trip|Fly|Roam}{well|finder|go|nest}',
    sections:
      '{Stays|Flights|Car rentals|Attractions|Airport taxis|Packages|Cruises|Trains|My trips|Deals|Help centre}',
    item: `{Hotel|Hostel|Villa|Residence|Casa|The} {Aurora|Belmont|Central|Harbour|Garden|Royal|Alma|Vista} {|Suites|Inn|Apartments} ${CITY}`,
    detail: '{€|$|£}{64|89|120|178|240} per night · {7.9|8.4|9.1}',
    command: '{Reserve|See availability|Select|Book now}',
    filters: '{Breakfast included|Free cancellation|Pool|Parking|Pets allowed|Nonstop|Sea view|Free WiFi|5 stars}',
  },
  map: {
    brand: '{Way|Geo|Near|Atlas}{point|by|mark|maps}',
    sections:
      '{Restaurants|Hotels|Things to do|Museums|Transit|Pharmacies|ATMs|Parking|Directions|Saved|Recents|Coffee}',
    item: "{Joe's|Green|Old Town|Riverside|Golden|Corner|North|St. Mary's} {Bakery|Pharmacy|Station|Park|Library|Diner|Garage|Market|Clinic|Gym}",
    detail: '{4.1|4.5|3.8} ★ · {Open now|Closed|Closes 9 pm} · {12|85|240} {Main St|Oak Ave|Mill Road}',
    command: '{Directions|Website|Call|Save}',
    filters: '{Open now|Top rated|Traffic|Cycling|Terrain|Wheelchair access|Takeaway}',
  },
  feed: {
    brand: '{Chirp|Circle|Thread|Pulse}{|r|ly|io}',
    sections:
      '{For you|Following|Explore|Notifications|Messages|Bookmarks|Groups|Profile|Trending|Events|Jobs|Popular}',
    item: `{How I|Why we|Finally|Just|Has anyone} {fixed|moved|baked|built|sold|found|painted} {my old bike|a sourdough loaf|the login error|a tiny house|our first game|this mural} {|in ${CITY}|today}`,
    detail: `${PERSON} · {3m|1h|5h|2d}`,
    command: '{Follow|Reply|Repost|Join}',
    filters: '{Photos|Videos|People|Latest|Top|Verified|Near me}',
  },
} satisfies Record<string, Trade>;

/** Different texts from one template. */
export function distinct(template: string, count: number): string[] {
  const texts = Array.from({ length: 3 * count }, () => random.expand(template).replace(' ,', ','));
  return [...new Set(texts)].slice(0, count);
}
