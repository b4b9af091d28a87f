// What the benchmarks use of the packages that packages.ts installs.

declare module 'onnxruntime-web/wasm' {
  export const env: { wasm: { numThreads: number } };
  export class Tensor {
    constructor(data: Float32Array | BigInt64Array, dims: number[]);
    readonly data: Float32Array;
  }
  export class InferenceSession {
    static create(model: Uint8Array): Promise<InferenceSession>;
    run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  }
}

declare module '@huggingface/tokenizers' {
  export class Tokenizer {
    constructor(tokenizer: unknown, config: unknown);
    encode(text: string): { ids: number[] };
  }
}
