import { judge } from './judge.js';
import * as viscritic from './lib/viscritic/dist/standalone/viscritic.js';

await fetch('result', { method: 'POST', body: await judge(viscritic) });
