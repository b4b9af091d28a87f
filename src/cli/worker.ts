// One of the threads of `--jobs`.
import { parentPort, workerData } from 'node:worker_threads';
import type { ClassifierOptions, PageInput } from '../library/types';
import { attempt } from './attempt';
import { createClassifier } from './library';

const classifier = await createClassifier(workerData as ClassifierOptions);
parentPort?.on('message', (pages: PageInput[]) =>
  parentPort?.postMessage(attempt(classifier, pages)),
);
