import type { Scored } from '../../evaluation/pictures';
import { once } from '../../once';
import { linearSvm, naiveBayes, rbfSvm } from '../baselines';
import { dmozPages, webkb } from '../corpora';
import { glove } from '../glove';
import { architecture } from '../product/architecture';
import { writeResult, type Row, type Tables } from '../results';
import { guessesOf, measured, measuresOf, THREE_SEEDS } from '../scoring';
import { stratified } from '../splits';
import { BILSTM, LSTM, recurrent, STACKED } from './recurrent';

export const PAPER = 'GloVe + stacked BiLSTM';
export const OURS = 'Waymark’s architecture';

/** The scores from which the confusion matrix and the ROC curves are drawn. */
export interface Plotted {
  classes: string[];
  pages: Scored[];
}

const TRAINING_SHARE = 0.7;

const four = once(() => stratified(webkb(), TRAINING_SHARE));
const three = once(() =>
  stratified(
    webkb().filter(({ label }) => label !== 'project'),
    TRAINING_SHARE,
  ),
);
const dmoz = once(() => stratified(dmozPages(), TRAINING_SHARE));

const stacked = recurrent({ ...STACKED, vectors: glove });

function beside(row: Row, accuracy: number, f1: number): Row {
  return { ...row, 'Paper’s accuracy': accuracy, 'Paper’s macro-F1': f1 };
}

function plottedRow(): Row {
  const runs = THREE_SEEDS.map((seed) => stacked(four(), seed).scores);
  const pages = four().test.map(({ label }, place) => ({ label, chances: runs[0]![place]! }));
  writeResult('webkb-scores', { classes: four().classes, pages } satisfies Plotted);
  return measuresOf(runs.map((scores) => guessesOf(four(), scores)));
}

export const tables: Tables = {
  'webkb-four': {
    [PAPER]: () => beside(plottedRow(), 0.8532, 0.8303),
    'Naive Bayes': () => beside(measured(naiveBayes, four()), 0.7612, 0.7534),
    'RBF SVM': () => beside(measured(rbfSvm, four()), 0.7822, 0.765),
    LSTM: () => beside(measured(recurrent(LSTM), four()), 0.8156, 0.8002),
    'Single BiLSTM': () => beside(measured(recurrent(BILSTM), four()), 0.8278, 0.805),
    'Linear SVM': () => measured(linearSvm, four()),
    [OURS]: () => measured(architecture(), four(), THREE_SEEDS),
  },
  'webkb-three': {
    [PAPER]: () => beside(measured(stacked, three()), 0.8873, 0.8884),
    'Linear SVM': () => measured(linearSvm, three()),
    [OURS]: () => measured(architecture(), three()),
  },
  'dmoz-pages': {
    // An epoch of these few pages is only 13 steps.
    [PAPER]: () =>
      beside(
        measured(recurrent({ ...STACKED, vectors: glove, epochs: 20 }), dmoz()),
        0.8023,
        0.7749,
      ),
    'Linear SVM': () => measured(linearSvm, dmoz()),
    [OURS]: () => measured(architecture(), dmoz()),
  },
};
