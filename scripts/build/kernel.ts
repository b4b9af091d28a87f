import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';

const SOURCES = 'src/classifier/kernel/assembly';
const OUTPUT = 'models/lstm.wasm';
// Warning 112 is about vectors that cross to JavaScript; these only cross between source files.
const OPTIONS = '-O3 --enable simd --runtime stub --noAssert --disableWarning 112'.split(' ');

const changedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** As a program: importing the compiler would bring its looser global types into ours. */
export async function compileAssembly(source: string, output: string): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
  await promisify(execFile)(process.execPath, [compiler, source, '--outFile', output, ...OPTIONS]);
}

/** Compiles the kernels into models/, unless it is up to date. */
export default async function compileKernel(): Promise<void> {
  const sources = (await readdir(SOURCES)).map((name) => `${SOURCES}/${name}`);
  if (sources.every((source) => changedAt(source) < changedAt(OUTPUT))) return;
  await compileAssembly(`${SOURCES}/index.ts`, OUTPUT);
}
