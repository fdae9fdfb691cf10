// What the pixels graph reads, column by column. `training/schema.json` is the same for Python.
import { HUES } from '../reading/style.js';
import { MEANING_WIDTH, TONES } from '../text/meaning.js';
import { ACTION_TYPES } from '../types.js';
import { PASSAGE_KINDS } from './passages.js';
import { VIEW_KINDS, VIEW_SIZE } from './views.js';

const names = (list: string): string[] => list.trim().split(/\s+/);
const under = (group: string, columns: string | readonly string[]): string[] =>
  (typeof columns === 'string' ? names(columns) : columns).map((column) => `${group}.${column}`);

const FRAME = 'edges faintEdges luma spread red green blue reddish amber greenish bluish chroma';
const PLACE = [
  ...under(
    'place',
    `x y offCentre toTopOrBottom toSide width height shareOfWidth shareOfHeight hasPoint underPoint nearPoint
    offsetX offsetY centreOffsetX centreOffsetY hasBox inBox coversBox fresh moved hasTwin`,
  ),
  ...under(
    'pixels',
    'correlation newShapes changed strong strongWithin onRim appeared vanished kept mean most brightened',
  ),
  ...under('pixels.before', FRAME),
  ...under('pixels.after', FRAME),
];
const AGREEMENT = 'labelInLine lineInTarget sameAsLabel textInLine lineInText';
const IN_TASK = under('inTask', 'share found along');

/** A row for each view and each line read, one for the action, and one that sums the step up. */
export type Columns = Record<'view' | 'line' | 'action' | 'summary', readonly string[]>;

/** Those that every version of the input has. `search` are the columns of its search for the action's label. */
export function columnsFor(actionTypes: readonly string[], tones: readonly string[], search: string[]): Columns {
  return {
    view: [...under('kind', VIEW_KINDS), ...PLACE, 'roundness'],
    line: [
      ...under('kind', PASSAGE_KINDS),
      ...names('rank plainness'),
      ...PLACE,
      ...under(
        'words',
        `confidence length tooShort unreadable digits clock decimal hasCounterpart sameAsCounterpart likeCounterpart
        countedByOne countedByMore likeAnother`,
      ),
      ...under('tone', tones),
      ...under('agreement', AGREEMENT),
      ...IN_TASK,
      ...under('naming', 'weakestWord otherNumber besidePoint'),
      ...under('paper', HUES),
      ...under('ink', HUES),
      ...names('rarePaper rareStyle wordCount'),
    ],
    action: [
      ...under('type', actionTypes),
      ...names(`hasPoint hasBox boxWidth boxHeight hasTarget quoted vague icon unreadableLabel unreadableText
        labelLength targetLength textLength enter escape hasTask`),
      ...IN_TASK,
      ...under('role', 'field toggle menu button'),
    ],
    summary: [
      ...under(
        'change',
        'none fresh moved blocks regions shiftX shiftY shiftAsAsked movedAtPoint nearPoint distanceToPoint',
      ),
      ...[...PASSAGE_KINDS, 'nearest', 'own'].flatMap((lines) => under(`reading.${lines}`, AGREEMENT)),
      ...under('reading', 'hasOwn ownUnnamed aimedAtUnnamed rivalLead nearness textNearPoint newLines redLines'),
      ...tones.flatMap((tone) => under(`tone.${tone}`, 'any red')),
      ...under(
        'fullness',
        'ink inkInBody emptyBody faintInBody emptyRows emptiedRows inkGrowth bodyGrowth faintGrowth',
      ),
      ...search,
      ...under('naming', 'weakestWord otherNumber besidePoint rivalLead inNewLine textShown textMissing'),
    ],
  };
}

/** Content is what the others leave, so that a line that was not encoded has zeros. */
export const MESSAGE_TONES = TONES.filter((tone) => tone !== 'content');

const AIM = under('aim', [
  'compared',
  ...under('own', 'present touched inBox near confidence length sameScript fit same holdsLabel inTarget'),
  ...under(
    'named',
    'fit same lead isOwn twins near inRow offsetX offsetY nearerLines changed nearChange overControl besideControl',
  ),
  ...under('arrival', 'present height fit anyFit inTarget isText likeOtherLink'),
  ...under('row', 'sought fit covered near inRow offsetX offsetY twinIsCloser'),
  ...under('sense', 'asked own heading rival lead'),
]);
const BY_LABEL = under('aim', 'near far small');
const { view, line, action, summary } = columnsFor(ACTION_TYPES, MESSAGE_TONES, AIM);

export const PIXEL_SCHEMA = {
  viewSize: VIEW_SIZE,
  meaningWidth: MEANING_WIDTH,
  /** The texts whose vectors make up equation 6. Each line has a vector too. */
  intentTexts: ['target', 'text', 'task'],
  columns: { view: [...view, ...BY_LABEL], line: [...line, ...BY_LABEL], action, summary },
} as const;
