/** Uses the critic's worker, the frames' worker and the DOM camera: all that a bundler has to find. */
export async function judge({ createOverlay, domCamera, loadCritic, watch }) {
  const output = document.querySelector('output');
  try {
    const critic = await loadCritic();
    const watcher = watch(critic, domCamera(), { overlay: createOverlay() });
    const { verdict } = await watcher.step('click the Save button', () => {
      document.querySelector('h1').textContent = 'Your changes are saved';
    });
    output.textContent = JSON.stringify({ backend: critic.backend, isolated: crossOriginIsolated, verdict });
  } catch (error) {
    output.textContent = JSON.stringify({ error: String(error) });
  }
  return output.textContent;
}
