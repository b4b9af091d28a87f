import { loadClassifier } from '../classifier/classifier';
import { reasonOf } from '../core/errors';
import { encodeVector, type Classifier } from '../core/verdict';
import { applyReadability } from '../extraction/apply-readability';
import { readModelFile } from '../platform/packaged-files';
import type { WorkerAnswer, WorkerCall, WorkerCalls } from '../platform/worker-protocol';

let classifier: Classifier;

const calls: WorkerCalls = {
  async load() {
    classifier = await loadClassifier(readModelFile);
  },
  classify(jobs) {
    const narrowed = jobs.map(({ page, readabilityInput }) =>
      applyReadability(page, readabilityInput),
    );
    return classifier.classifyAll(narrowed).map(({ verdict, vector }, at) => {
      const { text = null } = narrowed[at] ?? {};
      return {
        verdict,
        vector: encodeVector(vector),
        text: text === jobs[at]?.page.text ? null : text,
      };
    });
  },
  embed: (text) => [...classifier.embed(text)],
};

async function answer({ name, request }: WorkerCall): Promise<WorkerAnswer> {
  try {
    return { reply: await calls[name](request as never) };
  } catch (error) {
    return { error: reasonOf(error) };
  }
}

onmessage = async ({ data }: MessageEvent<WorkerCall>) => postMessage(await answer(data));
