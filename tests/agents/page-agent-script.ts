import { createCheckedAgent } from '../../examples/page-agent.mjs';

const ACTIONS = [
  { click_element_by_index: { index: 0 } },
  { input_text: { index: 1, text: 'Emma' } },
  { click_element_by_index: { index: 2 } },
  { done: { text: 'Reserved', success: true } },
];

document.querySelector('#reserve')!.addEventListener('click', () => {
  document.querySelector('#out')!.textContent = `Reserved for ${document.querySelector('input')!.value}`;
});

/** Runs the real agent with a scripted language model, and gives the last prompt that the model was sent. */
window.runScript = async () => {
  let prompt = '';
  async function customFetch(_url, { body }) {
    prompt = JSON.parse(body).messages.at(-1).content;
    const call = { name: 'AgentOutput', arguments: JSON.stringify({ action: ACTIONS.shift() }) };
    return Response.json({ choices: [{ finish_reason: 'tool_calls', message: { tool_calls: [{ function: call }] } }] });
  }
  // Its mask is a WebGL animation, which takes every core where there is no GPU.
  const config = { model: 'scripted', baseURL: location.origin, customFetch, stepDelay: 0, enableMask: false };
  const agent = await createCheckedAgent(config);
  await agent.execute('Reserve a book for Emma');
  agent.dispose();
  return prompt;
};
