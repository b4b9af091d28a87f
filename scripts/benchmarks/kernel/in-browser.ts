import * as tf from '@tensorflow/tfjs';
import * as ort from 'onnxruntime-web/wasm';
import { startBackend } from '../../../src/classifier/kernel/backend';
import { biLstm } from '../../../src/classifier/kernel/lstm';
import { columnsOf } from '../../../src/classifier/kernel/weights';
import { readModelFile } from '../../../src/platform/packaged-files';
import { median } from '../quantile';
import { dequantised, INPUT, LAYERS, STEPS, WIDTH } from './layers';

type Run = () => Promise<ArrayLike<number>>;
export type Timings = Record<'kernel' | 'layers' | 'onnxFloat' | 'onnxInt8', number>;

const ROUNDS = 9;
/** Long against the browsers' coarsened clocks. */
const ROUND_MS = 100;

/** The values leave `tidy` as a tensor: it would search an array for tensors, key by key. */
const withTensors =
  (compute: () => tf.Tensor): Run =>
  () => {
    const output = tf.tidy(compute);
    const values = output.dataSync();
    output.dispose();
    return Promise.resolve(values);
  };

const kernel = withTensors(() =>
  LAYERS.reduce((x, layer) => biLstm(x, layer), tf.tensor2d(INPUT, [STEPS, WIDTH])),
);

function withLayers(): Run {
  const model = tf.sequential();
  for (const { forward, backward } of LAYERS) {
    const units = columnsOf(forward.hidden);
    const layer = tf.layers.bidirectional({
      layer: tf.layers.lstm({
        units,
        returnSequences: true,
        recurrentActivation: 'sigmoid',
        recurrentInitializer: 'zeros',
      }),
      mergeMode: 'concat',
      inputShape: [STEPS, columnsOf(forward.input)],
    });
    model.add(layer);
    layer.setWeights(
      [forward, backward].flatMap(({ input, hidden, bias }) => [
        ...[input, hidden].map((m) =>
          tf.transpose(tf.tensor(dequantised(m), [4 * units, columnsOf(m)])),
        ),
        tf.tensor(bias),
      ]),
    );
  }
  return withTensors(() => model.predict(tf.tensor(INPUT, [1, STEPS, WIDTH])) as tf.Tensor);
}

async function withOnnx(file: string): Promise<Run> {
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(await readModelFile(file));
  const x0 = new ort.Tensor(INPUT, [STEPS, 1, WIDTH]);
  return async () => (await session.run({ x0 })).x2!.data as Float32Array;
}

async function msPerRun(run: Run): Promise<number> {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < ROUND_MS; runs++) await run();
  return (performance.now() - start) / runs;
}

/** Median milliseconds. The runtimes take turns, so that a busy moment falls on all of them. */
async function timeKernel(): Promise<Timings> {
  await startBackend(readModelFile);
  const runs = Object.entries({
    kernel,
    layers: withLayers(),
    onnxFloat: await withOnnx('float.onnx'),
    onnxInt8: await withOnnx('int8.onnx'),
  });
  const expected = Array.from(await kernel());
  for (const [name, run] of runs) {
    const output = await run();
    // onnxruntime's int8 LSTM rounds the states to 8 bits too.
    const agrees = expected.every((value, i) => Math.abs(value - output[i]!) < 0.02);
    if (!agrees) throw new Error(`${name} computes something else`);
    await msPerRun(run);
  }
  const times = runs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, [, run]] of runs.entries()) times[i]!.push(await msPerRun(run));
  }
  return Object.fromEntries(runs.map(([name], i) => [name, median(times[i]!)])) as Timings;
}

Object.assign(globalThis, { timeKernel });
