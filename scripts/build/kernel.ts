import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';

const SOURCES = 'src/classifier/kernel/assembly';
const OUTPUT = 'models/lstm.wasm';
// Warning 112 is about vectors that cross to JavaScript; these only cross between source files.
const OPTIONS = '-O3 --enable simd --runtime stub --noAssert --disableWarning 112'.split(' ');

const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export async function compileAssembly(source: string, output: string): Promise<void> {
  const { main } = await import('assemblyscript/asc');
  const { error, stderr } = await main([source, '--outFile', output, ...OPTIONS]);
  if (error) throw new Error(`${source} does not compile:\n${stderr.toString()}`);
}

/** Compiles the LSTM kernel into models/, unless it is up to date. */
export default async function compileKernel(): Promise<void> {
  const sources = (await readdir(SOURCES)).map((name) => `${SOURCES}/${name}`);
  if (sources.every((source) => changedAt(source) < changedAt(OUTPUT))) return;
  await compileAssembly(`${SOURCES}/lstm.ts`, OUTPUT);
}
