import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { startBackend } from '../../src/classifier/kernel/backend';
import { CACHED_TOKENS } from '../../src/classifier/kernel/fused-lstm';
import { pooledBiLstm as pooledOfTokens } from '../../src/classifier/kernel/lstm';
import { plainBiLstm, plainPooledBiLstm } from '../../src/classifier/kernel/plain-lstm';
import { readModelFile } from '../../src/cli/model-files';

const uniform = (length, bound, seed) =>
  tf.tidy(() => tf.randomUniform([length], -bound, bound, 'float32', seed).dataSync());

function matrix(rows, columns, seed) {
  return {
    values: Int8Array.from(uniform(rows * columns, 127, seed)),
    scales: uniform(rows, 1, seed + 1).map((x) => (1.5 + x) / 127 / Math.sqrt(columns)),
  };
}

function layer(inputs, size, seed = 1) {
  const direction = (from) => ({
    input: matrix(4 * size, inputs, from),
    hidden: matrix(4 * size, size, from + 2),
    bias: uniform(4 * size, 1, from + 4),
  });
  return { forward: direction(seed), backward: direction(seed + 5) };
}

const rows = (steps, inputs, bound = 2) =>
  tf.tensor2d(uniform(steps * inputs, bound, steps), [steps, inputs]);

function networkOf(table, layers) {
  const [values, columns] = [table.dataSync(), table.shape[1]];
  const copyRow = (token, floats, start) =>
    floats.set(values.subarray(token * columns, (token + 1) * columns), start);
  return { layers, embedding: { columns, copyRow } };
}

const pooledBiLstm = (input, layers) =>
  pooledOfTokens([...Array(input.shape[0]).keys()], networkOf(input, layers));

const gap = (input, layers) =>
  tf
    .max(tf.abs(tf.sub(pooledBiLstm(input, layers), plainPooledBiLstm(input, layers))))
    .dataSync()[0];

beforeAll(async () => expect(await startBackend(readModelFile)).toBe('wasm'));

test('on wasm the layers are one kernel, which leaves only its output behind', async () => {
  const [input, layers] = [rows(7, 12), [layer(12, 8), layer(16, 4)]];
  const { kernelNames, newTensors, result } = await tf.profile(() => pooledBiLstm(input, layers));
  expect([kernelNames, newTensors, result.shape]).toEqual([['BiLstm'], 1, [48]]);
});

test('the reference follows the LSTM equations, with the gates in PyTorch’s order', () => {
  const unit = {
    input: { values: Int8Array.of(1, 2, 3, 4), scales: Float32Array.of(0.1, 0.1, 0.1, 0.1) },
    hidden: { values: Int8Array.of(-4, 3, -2, 1), scales: Float32Array.of(0.2, 0.2, 0.2, 0.2) },
    bias: Float32Array.of(0.5, -0.5, 0.25, 0),
  };
  const sigmoid = (x) => 1 / (1 + Math.exp(-x));
  const states = (xs, h = 0, c = 0) =>
    xs.map((x) => {
      c =
        sigmoid(0.2 * x + 0.6 * h - 0.5) * c +
        sigmoid(0.1 * x - 0.8 * h + 0.5) * Math.tanh(0.3 * x - 0.4 * h + 0.25);
      return (h = sigmoid(0.4 * x + 0.2 * h) * Math.tanh(c));
    });
  const backward = states([3, -2, 1]).reverse();
  const output = plainBiLstm(tf.tensor2d([[1], [-2], [3]]), { forward: unit, backward: unit });
  expect(output.arraySync()).toEqual(
    states([1, -2, 3]).map((h, t) => [expect.closeTo(h, 5), expect.closeTo(backward[t], 5)]),
  );
});

test('the kernel agrees with the reference at the model’s sizes, long after short after long', () => {
  const layers = [layer(100, 64), layer(128, 32)];
  for (const steps of [199, 1, 200, 3]) {
    expect(gap(rows(steps, 100), layers)).toBeLessThan(1e-3);
  }
});

test('the kernel agrees with the reference at any size', () => {
  const sizes = [40, 18, 10, 1e6].map((max) => fc.integer({ min: 1, max }));
  fc.assert(
    fc.property(...sizes, (steps, vectors, blocks, seed) => {
      const layers = [layer(vectors * 4, blocks * 4, seed), layer(blocks * 8, 4, seed)];
      expect(gap(rows(steps, vectors * 4), layers)).toBeLessThan(1e-3);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('tokens that recur give what they gave when new, also once the cache has been full', () => {
  const [table, layers] = [rows(2 * CACHED_TOKENS, 12), [layer(12, 8), layer(16, 4)]];
  const network = networkOf(table, layers);
  const token = fc.oneof(fc.nat(20), fc.nat(2 * CACHED_TOKENS - 1));
  const runs = fc.sample(fc.array(token, { minLength: 1, maxLength: 200, size: 'max' }), {
    seed: 1,
    numRuns: 150,
  });
  expect(new Set(runs.flat()).size).toBeGreaterThan(CACHED_TOKENS);
  for (const tokens of runs) {
    const fresh = pooledBiLstm(tf.gather(table, tokens), layers);
    expect(pooledOfTokens(tokens, network).dataSync()).toEqual(fresh.dataSync());
  }
});

test('rows of zeros and saturated gates agree too', () => {
  expect(gap(tf.zeros([3, 12]), [layer(12, 8)])).toBeLessThan(1e-3);
  expect(gap(rows(20, 12, 100), [layer(12, 8)])).toBeLessThan(1e-2);
});

test('the widest input at its largest does not overflow', () => {
  const weights = layer(1024, 4);
  weights.forward.input.values.fill(-128);
  expect(gap(tf.fill([2, 1024], -1), [weights])).toBeLessThan(1e-3);
});

test('a shape that the layer cannot take is refused', () => {
  expect(() => pooledBiLstm(rows(2, 9), [layer(12, 8)])).toThrow('rows of 12 floats');
  expect(() => pooledBiLstm(tf.zeros([0, 12]), [layer(12, 8)])).toThrow('rows of 12 floats');
  expect(() => pooledBiLstm(rows(257, 12), [layer(12, 8)])).toThrow('1 to 256 rows');
  expect(() => pooledBiLstm(rows(2, 12), [layer(12, 6)])).toThrow('multiple of 4');
  expect(() => pooledBiLstm(rows(2, 10), [layer(10, 8)])).toThrow('multiple of 4');
});
