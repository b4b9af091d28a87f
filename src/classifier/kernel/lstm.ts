import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { FusedBiLstm } from './fused-lstm';
import { plainBiLstm } from './plain-lstm';
import { columnsOf, type BiLstmWeights } from './weights';

export type { BiLstmWeights, Int8Matrix, LstmWeights } from './weights';

const KERNEL = 'BiLstm';

/** Gives the wasm backend the fused kernel, from the compiled assembly/lstm.ts. */
export function registerFusedLstm(module: WebAssembly.Module): void {
  const layers = new WeakMap<BiLstmWeights, FusedBiLstm>();
  tf.registerKernel({
    kernelName: KERNEL,
    backendName: 'wasm',
    kernelFunc: ({ inputs, attrs, backend }) => {
      // tfjs has no int8 tensors, so the weights travel as an attribute.
      const { weights } = attrs as unknown as { weights: BiLstmWeights };
      if (!layers.has(weights)) layers.set(weights, new FusedBiLstm(module, weights));
      const wasm = backend as BackendWasm;
      const input = inputs.input!;
      const steps = input.shape[0]!;
      const states = layers
        .get(weights)!
        .run(wasm.typedArrayFromHeap(input) as Float32Array, steps);
      return wasm.makeOutput([steps, states.length / steps], 'float32', undefined, states);
    },
  });
}

/**
 * A bidirectional LSTM layer: [T, in] → [T, 2H], forward states first. The weights are packed on
 * their first use, so pass the same object each time.
 */
export function biLstm(input: tf.Tensor2D, weights: BiLstmWeights): tf.Tensor2D {
  const [steps, width] = input.shape;
  const expected = columnsOf(weights.forward.input);
  if (steps === 0 || width !== expected || input.dtype !== 'float32') {
    throw new Error(`This LSTM takes rows of ${expected} floats, not [${steps}, ${width}]`);
  }
  if (!tf.getKernel(KERNEL, tf.getBackend())) return plainBiLstm(input, weights);
  return tf.engine().runKernel(KERNEL, { input }, { weights } as unknown as tf.NamedAttrMap);
}
