import { Worker } from 'node:worker_threads';
import type { Codebook } from '../library/codebook/model-file';
import { loadPageClassifier } from '../library/page-classifier';
import type { ClassifierOptions, PageInput } from '../library/types';
import { attempt, type Attempt } from './attempt';
import { readModelFile } from './model-files';

export interface PoolOptions extends Pick<ClassifierOptions, 'scores' | 'embedding'> {
  codebook?: Codebook;
}

export interface Pool {
  classify(pages: PageInput[]): Promise<Attempt[]>;
  close(): Promise<unknown>;
}

interface Waiting {
  resolve: (attempts: Attempt[]) => void;
  reject: (error: unknown) => void;
}

function startThread(options: ClassifierOptions): { worker: Worker; waiting: Waiting[] } {
  const worker = new Worker(new URL('cli-worker.js', import.meta.url), { workerData: options });
  const waiting: Waiting[] = [];
  worker.on('message', (attempts: Attempt[]) => waiting.shift()?.resolve(attempts));
  worker.on('error', (error) => waiting.forEach(({ reject }) => reject(error)));
  return { worker, waiting };
}

/** With one job, the work is done on this thread. */
export async function startPool(
  jobs: number,
  { codebook, ...options }: PoolOptions,
): Promise<Pool> {
  if (jobs === 1) {
    const classifier = await loadPageClassifier(readModelFile, options, codebook);
    return {
      classify: (pages) => Promise.resolve(attempt(classifier, pages)),
      close: () => Promise.resolve(),
    };
  }
  const threads = Array.from({ length: jobs }, () =>
    startThread({ ...options, model: codebook?.file }),
  );
  return {
    classify(pages) {
      const { worker, waiting } = threads.reduce((a, b) =>
        b.waiting.length < a.waiting.length ? b : a,
      );
      worker.postMessage(pages);
      return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
    },
    close: () => Promise.all(threads.map(({ worker }) => worker.terminate())),
  };
}
