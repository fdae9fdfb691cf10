import * as viscritic from 'viscritic';
import { judge } from './judge.js';

judge(viscritic);
