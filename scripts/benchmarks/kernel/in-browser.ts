import * as tf from '@tensorflow/tfjs';
import { sequence, SEQUENCE_LENGTH as STEPS } from '../../../src/classifier/features/bags';
import { readPassage } from '../../../src/classifier/features/passage';
import { pooledBiLstm } from '../../../src/classifier/kernel/lstm';
import {
  columnsOf,
  embedded,
  type BiLstmWeights,
  type TokenEmbedding,
} from '../../../src/classifier/kernel/weights';
import { loadModel } from '../../../src/classifier/model';
import { plainPage } from '../../../src/core/page-text';
import { readModelFile } from '../../../src/platform/packaged-files';
import { dequantised } from '../peers/dequantised';
import { onnxSession, onnxStates } from '../peers/onnx-session';
import { pooled } from '../peers/pooled';
import { median } from '../quantile';
import { RECIPE } from '../recipe';

type Run = () => Promise<ArrayLike<number>>;
export type Timings = Record<'kernel' | 'layers' | 'onnxFloat' | 'onnxInt8' | 'peak', number>;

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

/** Each run's tokens are new, so that the kernel's cache spares it nothing. */
function withKernel(layers: BiLstmWeights[], vectors: Float32Array): Run {
  const columns = vectors.length / STEPS;
  const rows = Array.from({ length: STEPS }, (_, step) =>
    vectors.subarray(step * columns, (step + 1) * columns),
  );
  const embedding: TokenEmbedding = {
    columns,
    copyRow: (token, floats, start) => floats.set(rows[token % STEPS]!, start),
  };
  const network = { layers, embedding };
  let token = 0;
  return withTensors(() =>
    pooledBiLstm(
      rows.map(() => token++),
      network,
    ),
  );
}

function withLayers(layers: BiLstmWeights[], vectors: Float32Array): Run {
  const model = tf.sequential();
  for (const { forward, backward } of layers) {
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
  const shape = [1, STEPS, vectors.length / STEPS];
  return withTensors(() => model.predict(tf.tensor(vectors, shape)) as tf.Tensor);
}

async function withOnnx(file: string, vectors: Float32Array): Promise<Run> {
  const session = await onnxSession(file);
  return async () => (await onnxStates(session, vectors, STEPS))[1];
}

/** As many products as the layers take, with nothing else to do. */
async function atPeak(layers: BiLstmWeights[]): Promise<() => void> {
  const { instance } = await WebAssembly.instantiate(
    (await readModelFile('peak.wasm')) as BufferSource,
  );
  const multiply = instance.exports.multiply as (products: number) => void;
  const weights = layers
    .flatMap(({ forward, backward }) => [forward, backward])
    .reduce((sum, { input, hidden }) => sum + input.values.length + hidden.values.length, 0);
  return () => multiply(weights * STEPS);
}

async function msPerRun(run: () => unknown): Promise<number> {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < ROUND_MS; runs++) await run();
  return (performance.now() - start) / runs;
}

/** Median milliseconds. The runtimes take turns, so that a busy moment falls on all of them. */
async function measure(): Promise<Timings> {
  const model = await loadModel(readModelFile);
  const { text } = model;
  const vectors = embedded(sequence(readPassage(plainPage('', '', RECIPE), model)), text.embedding);
  const kernel = withKernel(text.layers, vectors);
  const peers = {
    layers: withLayers(text.layers, vectors),
    onnxFloat: await withOnnx('float.onnx', vectors),
    onnxInt8: await withOnnx('int8.onnx', vectors),
  };
  const ours = Array.from(await kernel());
  for (const [name, run] of Object.entries(peers)) {
    // The kernel's output ends with the last layer's maxima. The peers are not timed on pooling.
    const { max } = pooled(await run(), STEPS);
    const expected = ours.slice(-max.length);
    const gap = expected.reduce((sum, x, i) => sum + Math.abs(x - max[i]!), 0) / max.length;
    // onnxruntime's int8 LSTM rounds the states to 8 bits too.
    if (!(gap < 0.01)) throw new Error(`${name} computes something else: off by ${gap}`);
  }

  const runs = Object.entries({ kernel, ...peers, peak: await atPeak(text.layers) });
  const times = runs.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, [, run]] of runs.entries()) times[i]!.push(await msPerRun(run));
  }
  // The first round only warms up.
  return Object.fromEntries(runs.map(([name], i) => [name, median(times[i]!.slice(1))])) as Timings;
}

Object.assign(globalThis, { measure });
