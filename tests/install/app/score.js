import { loadCritic } from 'viscritic';
import 'viscritic/agents';
import 'viscritic/playwright';

const critic = await loadCritic();
console.log(
  JSON.stringify(await critic.score({ before: 'before.webp', after: 'after.webp', action: 'CLICK(66, 42)' })),
);
await critic.close();
