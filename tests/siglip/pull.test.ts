import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { appendFile, cp, mkdir, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { checkpointIn } from '../../lab/siglip/checkpoint.js';
import { loadCritic } from '../../src/node/index.js';
import { cachedTowers } from '../../src/node/siglip/locations.js';
import { pull } from '../../src/node/siglip/pull.js';
import { NARROW, RELEASED, scratchFolder, writeHead, writeTinyCheckpoint } from './tiny.js';

const root = await scratchFolder();
const [checkpoint, head, work] = ['checkpoint', 'head', 'work'].map((name) => join(root, name));
const out = join(work, 'site');
let towers: string;
let requests: IncomingMessage[];
/** How the hub sends the weights. */
let send: (response: ServerResponse, bytes: Buffer, start: number) => void;

const sendRange = (response, bytes, start) => response.writeHead(start ? 206 : 200).end(bytes.subarray(start));
const hub = createServer((request, response) => {
  requests.push(request);
  if (dirname(request.url) !== '/tiny/siglip/resolve/abc') return void response.writeHead(404).end();
  const start = Number(/\d+/.exec(request.headers.range ?? '0'));
  const bytes = readFileSync(join(checkpoint, basename(request.url)));
  (request.url.endsWith('.safetensors') ? send : sendRange)(response, bytes, start);
});
const rangesAsked = () =>
  requests.filter(({ url }) => url.endsWith('.safetensors')).map(({ headers }) => headers.range);

beforeAll(async () => {
  await writeTinyCheckpoint(checkpoint, NARROW);
  await writeHead(head, checkpoint);
  await once(hub.listen(0, '127.0.0.1'), 'listening');
});
beforeEach(async () => {
  await rm(work, { recursive: true, force: true });
  [requests, send] = [[], sendRange];
  for (const name of Object.keys(process.env).filter((each) => /^(HF|TRANSFORMERS)_/.test(each))) vi.stubEnv(name, '');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${hub.address().port}/`);
  vi.stubEnv('HF_HOME', join(work, 'hub-home'));
  vi.stubEnv('VISCRITIC_CACHE', join(work, 'cache'));
  towers = cachedTowers(await checkpointIn(checkpoint));
});
afterAll(async () => {
  hub.close().closeAllConnections();
  await rm(root, { recursive: true });
});

async function expectRefusal(message: RegExp) {
  await expect(pull(head, { out })).rejects.toMatchObject({
    name: 'CriticError',
    message: expect.stringMatching(message),
  });
  expect([towers, out].filter(existsSync)).toEqual([]);
  await expect(loadCritic({ model: head })).rejects.toThrow(/viscritic pull siglip/);
}

test('it downloads once, with progress and the token, and mends a damaged cache', async () => {
  vi.stubEnv('HF_TOKEN', 'secret');
  const shares = {};
  await pull(head, { onProgress: (stage, done, total) => (shares[stage] = done / total) });
  expect(shares).toEqual({ download: 1, quantize: 1 });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill('Bearer secret'));
  expect(await readdir(dirname(towers))).toEqual([basename(towers)]);

  await pull(head, { out });
  expect(requests).toHaveLength(4);
  expect(await readdir(out)).toEqual(expect.arrayContaining(['pictures-head.onnx', 'towers.json', 'transformers.js']));
  expect(await readdir(out)).not.toContain('critic.onnx');

  await appendFile(join(towers, 'vision_model.onnx_data'), 'x');
  await expect(loadCritic({ model: head })).rejects.toThrow(/vision_model.onnx_data is cut or altered.*small model/s);
  await pull(head);
  await (await loadCritic({ model: head })).close();
});

test.for([
  ['a server with ranges', sendRange],
  ['a server without', (response, bytes) => response.end(bytes)],
])('a cut download is reported, and the next run goes on from it with %s', async ([, sendAgain]) => {
  send = (response, bytes, start) =>
    start ? response.destroy() : response.write(bytes.subarray(0, 5000), () => response.socket.end());
  await expectRefusal(/Cannot download .* goes on from byte 5000/);
  [requests, send] = [[], sendAgain];
  await pull(head);
  expect(rangesAsked()).toEqual(['bytes=5000-']);
});

test('a line that keeps stalling is taken up again within one run', async () => {
  vi.stubEnv('HF_HUB_DOWNLOAD_TIMEOUT', '0.5');
  send = (response, bytes, start) =>
    start ? sendRange(response, bytes, start) : response.write(bytes.subarray(0, 5000));
  await pull(head);
  expect(rangesAsked()).toContain('bytes=5000-');
});

test('a file with the wrong hash is deleted', async () => {
  send = (response, bytes) => response.end(Buffer.from(bytes).fill(1, 9000, 9004));
  await expectRefusal(/pinned SHA-256/);
  [requests, send] = [[], sendRange];
  await pull(head);
  expect(rangesAsked()).toEqual([undefined]);
});

test('no network, and a refusal, each say what to check', async () => {
  send = (response) => response.writeHead(401).end();
  await expectRefusal(/HTTP 401.*HF_TOKEN/);
  const gone = createServer();
  await once(gone.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${gone.address().port}`);
  await once(gone.close(), 'close');
  await expectRefusal(/ECONNREFUSED.*Check the network/);
});

test.runIf(process.platform === 'linux')('a full disk says so', async () => {
  await mkdir(`${towers}.download`, { recursive: true });
  await symlink('/dev/full', `${towers}.download/model.safetensors.partial`);
  await expectRefusal(/the disk is full\. Free some space or set VISCRITIC_CACHE/);
});

test('a failure while quantizing leaves no folder', async () => {
  const onProgress = (stage, done) => {
    if (stage === 'quantize' && done > 50) throw new Error('Stopped');
  };
  await expect(pull(head, { onProgress })).rejects.toThrow('Stopped');
  expect(await readdir(dirname(towers))).toEqual([`${basename(towers)}.download`]);
});

test("offline, it takes the hub client's own cache and makes no request", async () => {
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  await expectRefusal(/HF_HUB_OFFLINE is set/);
  await cp(checkpoint, join(work, 'hub-home/hub/models--tiny--siglip/snapshots/abc'), { recursive: true });
  await pull(head);
  expect(requests).toEqual([]);
});

test("--force brings the release's pulled folder up to date", async () => {
  const released = join(work, 'released');
  await writeHead(released, checkpoint, RELEASED);
  await pull(released, { out });
  await pull(head, { out, force: true });
  expect(await readFile(join(out, 'manifest.json'))).toEqual(await readFile(join(head, 'manifest.json')));
});

test("--out never replaces someone's files, nor a calibration without --force", async () => {
  await pull(head, { out });
  await writeFile(join(out, 'manifest.json'), 'calibrated');
  await expect(pull(head, { out })).rejects.toThrow(/--force/);
  await pull(head, { out, force: true });
  expect(await readFile(join(out, 'manifest.json'))).toEqual(await readFile(join(head, 'manifest.json')));
  await writeFile(join(out, 'notes.txt'), 'mine');
  await expect(pull(head, { out, force: true })).rejects.toThrow(/holds other files/);
  expect(existsSync(join(out, 'notes.txt'))).toBe(true);
});
