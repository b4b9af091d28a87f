import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { describeError } from './error-messages';

type Chunks = AsyncIterable<string | Uint8Array> | string[];

const WRITE_CHARACTERS = 2 ** 14;

/** Joins lines, since a write costs a tenth of a title's label. None is held while the input waits. Bytes pass as they are. */
function joiningLines(): Transform {
  let lines = '';
  const flush = (): void => {
    if (lines !== '') joining.push(lines);
    lines = '';
  };
  const joining = new Transform({
    decodeStrings: false,
    transform(chunk: string | Uint8Array, _, done) {
      if (typeof chunk !== 'string') return done(null, chunk);
      if (lines === '') setImmediate(flush);
      if ((lines += chunk).length >= WRITE_CHARACTERS) flush();
      done();
    },
    flush(done) {
      flush();
      done();
    },
  });
  return joining;
}

/** A fault is thrown only once the lines before it are written. */
async function print(chunks: Chunks): Promise<void> {
  const faults: unknown[] = [];
  async function* untilFault(): AsyncIterable<string | Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      faults.push(error);
    }
  }
  await pipeline(untilFault(), joiningLines(), process.stdout);
  if (faults.length > 0) throw faults[0];
}

/** Writes to standard output, or to a file that appears only once it is whole. */
export async function writeOutput(chunks: Chunks, path?: string): Promise<void> {
  if (path === undefined) return print(chunks);
  // A device or a pipe cannot be replaced.
  const isSpecial = await stat(path).then(
    (found) => !found.isFile(),
    () => false,
  );
  const partial = isSpecial ? path : `${path}.${process.pid}.partial`;
  const discard = (): Promise<void> =>
    isSpecial ? Promise.resolve() : rm(partial, { force: true });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => void discard().finally(() => process.kill(process.pid, signal)));
  }
  try {
    await pipeline(chunks, joiningLines(), createWriteStream(partial));
    if (!isSpecial) await rename(partial, path);
  } catch (cause) {
    await discard();
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    throw new Error(`${path}: ${describeError(cause)}`, { cause });
  }
}
