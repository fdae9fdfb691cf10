import { centre, distanceTo } from '../pixels/rect.js';
import { LINE_ROLES } from '../text/line.js';
import { cosine, TONES, type Meaning } from '../text/meaning.js';
import { toWords } from '../text/words.js';
import { sentencesOf, type Account, type Meanings } from './account.js';
import { shareFound } from './fit.js';
import { each, few, type Columns } from './numbers.js';
import type { PageLine } from './signals.js';

export interface EncodedLine {
  account: Account;
  meaningOf: Meanings;
  line: PageLine;
  meaning: Meaning;
}

const withoutDigits = (text: string): string => text.replace(/[\p{Nd}.,]+/gu, '');
const removedLines = ({ step }: Account): PageLine[] => step.page.lines.filter(({ change }) => change === 'removed');

export const LINE_COLUMNS: Columns<EncodedLine> = {
  ...each('change', ['added', 'brief', 'kept'], ({ line }: EncodedLine, change) => line.change === change),
  ...each('role', LINE_ROLES, ({ line }: EncodedLine, role) => line.role === role),
  ...each('tone', TONES, ({ meaning }: EncodedLine, tone) => meaning.tone[tone]),
  'tone.failingSentence': ({ line, account, meaningOf }) =>
    Math.max(
      ...sentencesOf(line, account).map((sentence) => {
        const { refusal, barrier, missing } = meaningOf(sentence).tone;
        return refusal + barrier + missing;
      }),
    ),
  ...each('colour', ['red', 'green'], ({ line }: EncodedLine, colour) => line.colour === colour),
  ...each(
    'flag',
    ['isFloating', 'isListed', 'isOnScreen', 'isCaused', 'isRepeated'],
    ({ line }: EncodedLine, name) => line[name],
  ),
  isLarge: ({ line }) => Math.min(Math.max(line.size - 16, 0) / 12, 1),
  length: ({ line }) => few(line.text.length / 4),
  hasLetters: ({ line }) => /\p{L}/u.test(line.text),
  isFirst: ({ line, account }) => line === account.lines[0],
  nearHit: ({ line, account: { hit } }) => hit && Math.exp(-distanceTo(centre(hit.box), line.box) / 120),
  onlyNumberChanged: ({ line, account }) =>
    removedLines(account).some(({ text }) => withoutDigits(text) === withoutDigits(line.text)),
  // A link's words come back as a heading, and a file's name or typed text as an item.
  holdsHitsName: ({ line, account }) => shareFound(toWords(account.hit?.name ?? ''), toWords(line.text)),
  isHitsName: ({ line, account }) => shareFound(toWords(line.text), toWords(account.hit?.name ?? '')),
  holdsText: ({ line, account }) => shareFound(toWords(account.intent.text), toWords(line.text)),
  targetMeaning: ({ meaning, meaningOf, account }) => cosine(meaning, meaningOf(account.intent.target)),
  hitMeaning: ({ meaning, meaningOf, account }) => cosine(meaning, meaningOf(account.hit?.name ?? '')),
};
