import { loadClassifier } from '../classifier/classifier';
import type { Classifier } from '../classifier/verdict';
import { refine } from '../page/reading/refine';
import { readModelFile } from '../platform/packaged-files';
import { reasonOf, type WorkerAnswer, type WorkerCall, type WorkerCalls } from './worker-calls';

let classifier: Classifier;

const calls: WorkerCalls = {
  async load() {
    classifier = await loadClassifier(readModelFile);
  },
  classify: (jobs) =>
    jobs.map(({ page, snapshot }) => {
      const refined = refine(page, snapshot);
      const { verdict, vector } = classifier.classify(refined);
      return {
        verdict,
        vector: [...vector],
        text: refined.text === page.text ? null : refined.text,
      };
    }),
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
