import { macroF1 } from '../../evaluation/figures';
import { linearSvm } from '../baselines';
import { dmozPages, kaggleSites } from '../corpora';
import { glove } from '../glove';
import { inPython } from '../python';
import type { Row, Table, Tables } from '../results';
import { guessesOf, THREE_SEEDS } from '../scoring';
import { balanced, folds, shuffled, stratified } from '../splits';
import type { Example, Method, Task } from '../task';
import { rmdl, svmOnFeatures, type Optimiser } from './rmdl';

const SHARES = [60, 70, 80, 90];
const FOLDS = 8;
const DMOZ_PAGES_A_CLASS = 50;

/** Macro-F1 under both of the paper's protocols, or only its k-fold one. */
function protocols(method: Method, examples: Example[], shares: number[]): Row {
  const f1 = (task: Task, seed = 0): number => macroF1(guessesOf(task, method(task, seed).scores));
  return {
    [`${FOLDS} folds`]: folds(examples, FOLDS).map(f1),
    ...Object.fromEntries(
      shares.map((share) => [`${share}%`, f1(stratified(examples, share / 100))]),
    ),
  };
}

function tableOf(examples: () => Example[], papersF1: number): Table {
  const row =
    (method: Method, shares = SHARES) =>
    (): Row =>
      protocols(method, examples(), shares);
  return {
    'The paper’s figure': () => ({ [`${FOLDS} folds`]: papersF1 }),
    'RMDL by ACOA': row(rmdl('acoa', glove)),
    'RMDL by Archimedes optimisation': row(rmdl('aoa', glove), []),
    'RMDL by random search': row(rmdl('random', glove), []),
    'RMDL by Adam': row(rmdl('adam', glove)),
    'Linear SVM, the same features': row(svmOnFeatures(glove), []),
    'Linear SVM, all words': row(linearSvm),
  };
}

function onFunctions(optimiser: Optimiser): Row {
  return inPython('acoa.functions', { optimiser, size: 10, budget: 10_000, seeds: THREE_SEEDS });
}

export const tables: Tables = {
  'acoa-functions': {
    ACOA: () => onFunctions('acoa'),
    'Archimedes optimisation': () => onFunctions('aoa'),
    'Random search': () => onFunctions('random'),
  },
  'acoa-kaggle': tableOf(kaggleSites, 0.931),
  'acoa-dmoz': tableOf(() => balanced(shuffled(dmozPages()), DMOZ_PAGES_A_CLASS), 0.917),
};
