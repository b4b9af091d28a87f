import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { until } from '../../../test/browser/harness/until';
import { Waymark } from '../../../test/browser/harness/waymark';
import type { Benchmark } from '../bench';
import type { Timings } from './in-browser';
import { onnxModel } from './onnx-model';

const ONNX_WASM = 'ort-wasm-simd-threaded.wasm';

/** Adds the peers to a copy of the extension, so that all run under its CSP. */
async function prepare(extension: string): Promise<void> {
  const to = (file: string): string => join(extension, file);
  await Promise.all([
    writeFile(to('models/float.onnx'), onnxModel(false)),
    writeFile(to('models/int8.onnx'), onnxModel(true)),
    cp(`node_modules/onnxruntime-web/dist/${ONNX_WASM}`, to(ONNX_WASM)),
    writeFile(to('bench.html'), '<!doctype html><script type="module" src="bench.js"></script>'),
    build({
      entryPoints: [join(import.meta.dirname, 'in-browser.ts')],
      outfile: to('bench.js'),
      bundle: true,
      format: 'esm',
    }),
  ]);
}

/** The text model's two layers on 200 tokens, beside `tf.layers` and onnxruntime-web. */
export const run: Benchmark = async ({ browsers }) => {
  const results: Timings[] = [];
  for (const name of browsers) {
    const app = new Waymark(name, { prepare });
    try {
      const page = await (await app.start()).open('bench.html');
      await until(() => page.evaluate('"timeKernel" in globalThis'));
      const timings = (await page.evaluate('timeKernel()')) as Timings;
      const listed = Object.entries(timings).map(([what, ms]) => `${what} ${ms.toFixed(2)} ms`);
      console.log(`${name}: ${listed.join(', ')}`);
      results.push(timings);
    } finally {
      await app.stop();
    }
  }
  const { kernel, layers, onnxFloat, onnxInt8 } = results.sort((a, b) => b.kernel - a.kernel)[0]!;
  return {
    kernelMs: kernel,
    vsLayers: layers / kernel,
    vsOnnx: Math.min(onnxFloat, onnxInt8) / kernel,
  };
};
