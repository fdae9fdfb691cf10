// Made-up records shared by the pages. They are the same on every load.
export const look = new URLSearchParams(location.search).get('look');

export const cities = ['Lisbon', 'Oslo', 'Nairobi', 'Osaka', 'Quito', 'Denver', 'Perth', 'Krakow', 'Mumbai'];
export const teams = ['Sales', 'Support', 'Design', 'Finance', 'Research'];

const givenNames = 'Ada Bruno Chen Dalia Emil Farah Goran Hana Ivan Jade Kofi Lena Mateo'.split(' ');
const familyNames = 'Okafor Silva Novak Tanaka Meyer Haddad Larsen Rossi Patel Dubois Walsh'.split(' ');

export const pick = (list, index) => list[index % list.length];

export const people = Array.from({ length: 80 }, (_, index) => ({
  id: index + 1,
  name: `${pick(givenNames, index)} ${pick(familyNames, index)}`,
  email: `${pick(givenNames, index)}.${pick(familyNames, index)}@example.com`.toLowerCase(),
  city: pick(cities, index * 4),
  team: pick(teams, index * 3),
  score: (index * 37) % 100,
  active: index % 3 > 0,
}));

export const article = `<h1>Quarterly field report</h1>
<p>The <strong>Lisbon</strong> office opened in March and now serves forty customers along the coast.</p>
<h2>What went well</h2>
<ul><li>Deliveries arrive two days sooner</li><li>Returns fell by a third</li><li>Nobody left the team</li></ul>
<h2>Next steps</h2>
${people
  .slice(0, 14)
  .map(({ name, city, team }) => `<p>${name} will visit <em>${city}</em> to review the plans of the ${team} team.</p>`)
  .join('')}`;

/** Resolves once the sheet applies, because widgets measure themselves as they mount. */
export function addStylesheet(href) {
  return new Promise((resolve) => {
    // A theme whose web font is refused reports an error, yet applies.
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload: resolve, onerror: resolve }),
    );
  });
}
