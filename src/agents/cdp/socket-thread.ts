// Holds the DevTools socket. It has a thread of its own so that a new tab never waits for a busy main thread.
import { parentPort, workerData } from 'node:worker_threads';
import WebSocket from 'ws';
import { OWN_ID, type Message } from './observer.js';

const port = parentPort!;
const socket = new WebSocket(workerData as string, { perMessageDeflate: false, followRedirects: true });
const send = (message: Message): void => socket.send(JSON.stringify(message));

socket.on('open', () => port.postMessage('open'));
socket.on('close', () => port.close());
socket.on('message', (data) => {
  const message = JSON.parse(String(data)) as Message;
  if (message.id === OWN_ID) return;
  if (message.method === 'Target.attachedToTarget' && message.params?.waitingForDebugger) {
    const sessionId = message.params.sessionId as string;
    for (const method of ['Network.enable', 'Page.enable', 'Runtime.runIfWaitingForDebugger']) {
      send({ id: OWN_ID, sessionId, method });
    }
  }
  port.postMessage(message);
});
port.on('message', send);
