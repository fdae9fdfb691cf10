import { loadCritic } from 'viscritic';

export async function GET() {
  const critic = await loadCritic();
  return Response.json(await critic.score({ before: 'before.webp', after: 'after.webp', action: 'CLICK(66, 42)' }));
}
