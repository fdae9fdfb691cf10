// For a page built with Vite or webpack. `config` is page-agent's own: model, baseURL, apiKey and so on.
import { PageAgent } from 'page-agent';
import { domCamera, loadCritic, watch } from 'viscritic';
import { watchPageAgent, withRecovery } from 'viscritic/agents';

export async function createCheckedAgent(config) {
  const agent = new PageAgent(config);
  // From now on, each tool's answer ends with a verdict, which the agent's language model reads on its next step.
  watchPageAgent(agent, withRecovery(watch(await loadCritic(), domCamera())));
  return agent;
}
