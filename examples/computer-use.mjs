// One turn of a computer-use agent for each provider. The model's call goes to `watcher.step` as it comes.
// `watcher` is `watchPage(critic, page)`; `execute` is the code with which your agent already carries calls out.

export async function openAiTurn(client, request, watcher, execute) {
  const { output } = await client.responses.create(request);
  const call = output.find((item) => item.type === 'computer_call');
  return watcher.step(call, () => execute(call));
}

export async function anthropicTurn(client, request, watcher, execute) {
  const { content } = await client.messages.create(request);
  const call = content.find((block) => block.type === 'tool_use');
  // This agent shows the model screenshots scaled down to 400 × 250, so its coordinates are in those pixels.
  return watcher.step(call, () => execute(call), { screenshot: { width: 400, height: 250 } });
}

export async function geminiTurn(client, request, watcher, execute) {
  const { functionCalls } = await client.models.generateContent(request);
  const [call] = functionCalls;
  return watcher.step(call, () => execute(call));
}
