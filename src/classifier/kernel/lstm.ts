import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { FusedBiLstm, MAX_STEPS } from './fused-lstm';
import { plainPooledBiLstm } from './plain-lstm';
import { columnsOf, embedded, type Network } from './weights';

const KERNEL = 'BiLstm';

/** Gives the wasm backend the fused kernel, from the compiled assembly/lstm.ts. */
export function registerFusedLstm(module: WebAssembly.Module): void {
  const packed = new WeakMap<Network, FusedBiLstm>();
  tf.registerKernel({
    kernelName: KERNEL,
    backendName: 'wasm',
    kernelFunc: ({ attrs, backend }) => {
      // tfjs has no int8 tensors, so the weights travel as an attribute.
      const { tokens, network } = attrs as unknown as { tokens: number[]; network: Network };
      if (!packed.has(network)) packed.set(network, new FusedBiLstm(module, network));
      const pooled = packed.get(network)!.run(tokens);
      return (backend as BackendWasm).makeOutput([pooled.length], 'float32', undefined, pooled);
    },
  });
}

/**
 * Stacked bidirectional LSTM layers over the tokens' vectors, pooled over the steps: every layer's
 * mean state, then every layer's maximum. A network is packed on its first use, so pass the same
 * object each time.
 */
export function pooledBiLstm(tokens: number[], network: Network): tf.Tensor1D {
  const { embedding, layers } = network;
  const [steps, width] = [tokens.length, columnsOf(layers[0]!.forward.input)];
  if (steps === 0 || steps > MAX_STEPS || embedding.columns !== width) {
    throw new Error(
      `This LSTM takes 1 to ${MAX_STEPS} rows of ${width} floats, not [${steps}, ${embedding.columns}]`,
    );
  }
  if (tf.getKernel(KERNEL, tf.getBackend())) {
    return tf.engine().runKernel(KERNEL, {}, { tokens, network } as unknown as tf.NamedAttrMap);
  }
  return tf.tidy(() =>
    plainPooledBiLstm(tf.tensor2d(embedded(tokens, embedding), [steps, width]), layers),
  );
}
