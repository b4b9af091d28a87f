import * as ort from 'onnxruntime-web/wasm';
import { readModelFile } from '../../../src/platform/packaged-files';

/** On one thread, as Waymark runs. */
export async function onnxSession(file: string): Promise<ort.InferenceSession> {
  ort.env.wasm.numThreads = 1;
  return ort.InferenceSession.create(await readModelFile(file));
}

/** Runs a file that onnx-model.ts wrote, and gives each layer's states. */
export async function onnxStates(
  session: ort.InferenceSession,
  vectors: Float32Array,
  steps: number,
): Promise<[Float32Array, Float32Array]> {
  const x0 = new ort.Tensor(vectors, [steps, 1, vectors.length / steps]);
  const { x1, x2 } = await session.run({ x0 });
  return [x1!.data, x2!.data];
}
