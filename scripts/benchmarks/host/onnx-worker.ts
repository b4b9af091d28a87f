// The model host's worker as it would be on onnxruntime-web: the same weights, features and
// verdict, with only the BiLSTM's runtime changed. host.ts leaves TensorFlow.js out of its bundle.
import { classify } from '../../../src/classifier/classifier';
import { sequence } from '../../../src/classifier/features/bags';
import { readPassage } from '../../../src/classifier/features/passage';
import { columnsOf, embedded } from '../../../src/classifier/kernel/weights';
import { loadModel } from '../../../src/classifier/model';
import { joined } from '../../../src/classifier/weights/vectors';
import { encodeVector } from '../../../src/core/verdict';
import { applyReadability } from '../../../src/extraction/apply-readability';
import { readModelFile } from '../../../src/platform/packaged-files';
import type { HostJob } from '../../../src/platform/protocol';
import type { WorkerAnswer, WorkerCall } from '../../../src/platform/worker-protocol';
import { onnxSession, onnxStates } from '../peers/onnx-session';
import { pooled } from '../peers/pooled';

const loading = Promise.all([loadModel(readModelFile), onnxSession('int8.onnx')]);

async function answer({ name, request }: WorkerCall): Promise<WorkerAnswer> {
  const [model, session] = await loading;
  if (name === 'load') return { reply: undefined };
  const [job] = request as [HostJob];
  const page = applyReadability(job.page, job.readabilityInput);

  // onnxruntime answers asynchronously, so the text model's output is made before it is asked for.
  const { text } = model;
  const vectors = embedded(sequence(readPassage(page, model)), text.embedding);
  const steps = vectors.length / columnsOf(text.layers[0].forward.input);
  const layers = (await onnxStates(session, vectors, steps)).map((states) => pooled(states, steps));
  const logits = text.output.apply(
    joined(...layers.map(({ mean }) => mean), ...layers.map(({ max }) => max)),
  );
  text.read = () => ({ logits });
  const { verdict, vector } = classify(model, page);
  return { reply: [{ verdict, vector: encodeVector(vector), text: page.text }] };
}

onmessage = async ({ data }: MessageEvent<WorkerCall>) => postMessage(await answer(data));
