// The peers weigh over 150 MB, so they are no dependencies: the first run that needs them fetches them.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { ROOT } from '../../data/datasets';
import { Skipped } from '../skipped';

const PACKAGES = { 'onnxruntime-web': '1.31.1', '@huggingface/tokenizers': '0.2.0' };
const MINILM = 'https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main';
const MINILM_FILES = ['onnx/model_quantized.onnx', 'tokenizer.json', 'tokenizer_config.json'];
const ONNX_WASM = 'ort-wasm-simd-threaded.wasm';

const FOLDER = join(ROOT, '.cache/peers');
let isInstalled = false;

async function installedPackages(): Promise<string> {
  if (!isInstalled) {
    await mkdir(FOLDER, { recursive: true });
    await writeFile(join(FOLDER, 'package.json'), JSON.stringify({ dependencies: PACKAGES }));
    try {
      execSync('npm install --prefix . --silent --no-audit --ignore-scripts', { cwd: FOLDER });
    } catch {
      throw new Skipped(`npm could not install ${Object.keys(PACKAGES).join(' and ')}.`);
    }
    isInstalled = true;
  }
  return join(FOLDER, 'node_modules');
}

export async function requirePeer(path: string): Promise<unknown> {
  return createRequire(import.meta.url)(join(await installedPackages(), path));
}

/** Adds a script that may import the peers to a copy of the extension, where it runs under its CSP. */
export async function bundleWithPeers(
  source: string,
  extension: string,
  name: string,
  options: BuildOptions = {},
): Promise<void> {
  const packages = await installedPackages();
  await cp(join(packages, 'onnxruntime-web/dist', ONNX_WASM), join(extension, ONNX_WASM));
  await build({
    entryPoints: [source],
    outfile: join(extension, `${name}.js`),
    bundle: true,
    minify: true,
    format: 'esm',
    nodePaths: [packages],
    ...options,
  });
}

/** Puts all-MiniLM-L6-v2, as transformers.js has it, in the extension's models/minilm. */
export async function addMiniLm(extension: string): Promise<void> {
  const folder = join(FOLDER, 'minilm');
  await mkdir(folder, { recursive: true });
  for (const file of MINILM_FILES) {
    const path = join(folder, basename(file));
    if (existsSync(path)) continue;
    const response = await fetch(`${MINILM}/${file}`).catch(() => null);
    if (!response?.ok) throw new Skipped(`${MINILM}/${file} could not be downloaded.`);
    await writeFile(`${path}.part`, await response.bytes());
    await rename(`${path}.part`, path);
  }
  await cp(folder, join(extension, 'models/minilm'), { recursive: true });
}
