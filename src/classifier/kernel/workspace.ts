import { zeros } from '../weights/vectors';

/** What assembly/index.ts exports. Its arguments are addresses and counts. */
export type Assembly = { memory: WebAssembly.Memory } & Record<
  'freeMemoryStart' | 'quantise' | 'project' | 'recur' | 'pool' | 'dotRows' | 'sumRows',
  (...values: number[]) => number
>;

const WASM_PAGE = 65_536;
const CACHE_LINE = 64;

export const roundUp = (value: number, to: number): number => Math.ceil(value / to) * to;

/** The kernels with a WebAssembly memory of their own, which is handed out from the bottom up. */
export class Workspace {
  readonly assembly: Assembly;
  free: number;
  /** All of the memory. */
  protected floats: Float32Array;
  private integers: Int32Array;

  constructor(module: WebAssembly.Module) {
    this.assembly = new WebAssembly.Instance(module).exports as Assembly;
    this.free = this.assembly.freeMemoryStart();
    this.floats = new Float32Array(this.assembly.memory.buffer);
    this.integers = new Int32Array(this.floats.buffer);
  }

  /** Gives an address. Views of the memory that were made before are void. */
  reserve(bytes: number): number {
    const { memory } = this.assembly;
    const start = this.free;
    this.free += roundUp(bytes, CACHE_LINE);
    const missing = this.free - this.floats.byteLength;
    if (missing > 0) {
      memory.grow(Math.ceil(missing / WASM_PAGE));
      [this.floats, this.integers] = [
        new Float32Array(memory.buffer),
        new Int32Array(memory.buffer),
      ];
    }
    return start;
  }

  write(address: number, values: Float32Array): void {
    this.floats.set(values, address / 4);
  }

  writeIntegers(address: number, values: number[]): void {
    this.integers.set(values, address / 4);
  }

  read(address: number, count: number): Float32Array {
    const values = zeros(count);
    values.set(this.floats.subarray(address / 4, address / 4 + count));
    return values;
  }
}
