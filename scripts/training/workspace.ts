import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  ARRAY_TYPES,
  Tensors,
  type ArrayOf,
  type ArrayType,
  type TensorEntry,
} from '../../src/classifier/weights/safetensors';
import { ROOT } from '../data/datasets';

/** Where TypeScript and PyTorch leave arrays for each other. */
export const WORKSPACE = join(ROOT, '.cache/training');

/** A word or piece, and its negative log probability. */
export type Costed = [text: string, cost: number];

export function readJson<Value>(name: string): Value {
  return JSON.parse(readFileSync(join(WORKSPACE, `${name}.json`), 'utf8')) as Value;
}

export function writeJson(name: string, value: unknown): void {
  write(`${name}.json`, JSON.stringify(value));
}

export function readArrays(name: string): Tensors {
  return new Tensors(new Uint8Array(readFileSync(join(WORKSPACE, `${name}.safetensors`))));
}

/** Writes flat arrays as a safetensors file. */
export function writeArrays(name: string, arrays: Record<string, ArrayOf<ArrayType>>): void {
  const types = Object.keys(ARRAY_TYPES) as ArrayType[];
  const entries: Record<string, TensorEntry> = {};
  let end = 0;
  for (const [key, array] of Object.entries(arrays)) {
    const dtype = types.find((type) => array instanceof ARRAY_TYPES[type])!;
    entries[key] = { dtype, shape: [array.length], data_offsets: [end, (end += array.byteLength)] };
  }
  // Padded, so that the arrays can be viewed where they lie.
  const json = JSON.stringify(entries);
  const header = Buffer.from(json.padEnd(8 * Math.ceil(json.length / 8)));
  const parts = [BigUint64Array.of(BigInt(header.length)), header, ...Object.values(arrays)];
  const bytes = parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength));
  write(`${name}.safetensors`, Buffer.concat(bytes));
}

function write(file: string, content: string | Buffer): void {
  mkdirSync(WORKSPACE, { recursive: true });
  writeFileSync(join(WORKSPACE, file), content);
}
