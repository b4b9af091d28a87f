import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { python } from '../training/python';

/** Gives a job to the `fit` function of a module here, such as `bilstm.recurrent`. */
export function inPython<Result>(module: string, job: object): Result {
  const folders = [import.meta.dirname, join(import.meta.dirname, '../training')];
  const output = execFileSync(python(), ['-m', 'bridge', module], {
    input: JSON.stringify(job, packArray),
    env: { ...process.env, PYTHONPATH: folders.join(delimiter) },
    stdio: ['pipe', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  return JSON.parse(output.toString()) as Result;
}

function packArray(_: string, value: unknown): unknown {
  if (!(value instanceof Int32Array || value instanceof Float32Array)) return value;
  return {
    dtype: value instanceof Int32Array ? 'int32' : 'float32',
    base64: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64'),
  };
}
