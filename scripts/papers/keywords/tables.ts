import { linearSvm } from '../baselines';
import { ownTask } from '../corpora';
import { glove } from '../glove';
import type { Row, Tables } from '../results';
import { accepted, guessesOf, measuresOf } from '../scoring';
import type { Method } from '../task';
import { keywordLookup, keywordRnn } from './keyword-rnn';

function onDev(method: Method): Row {
  const { scores } = method(ownTask(), 0);
  return { Accepted: accepted(ownTask(), scores), ...measuresOf([guessesOf(ownTask(), scores)]) };
}

export const tables: Tables = {
  keywords: {
    'Character RNN, top keyword': () => onDev(keywordRnn(1, glove)),
    'Character RNN, vote of 15': () => onDev(keywordRnn(15, glove)),
    'Looked up in the lists, top keyword': () => onDev(keywordLookup(1, glove)),
    'Looked up in the lists, vote of 15': () => onDev(keywordLookup(15, glove)),
    'Linear SVM': () => onDev(linearSvm),
  },
};
