import { cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions, type BuildResult } from 'esbuild';
import { BROWSERS, MANIFESTS, type BrowserName } from './manifest.config';
import compileKernel from './scripts/build/kernel';
import { writeLocales } from './scripts/build/locales';
import { writeNotices } from './scripts/build/notices';
import { checkPromises } from './scripts/build/promises';

const TFJS_WASM = 'tfjs-backend-wasm-simd.wasm';
const SQLITE_WASM = 'sql-wasm-browser.wasm';
const PAGES = ['welcome', 'popup', 'history', 'settings'];
/** What the command line imports only for some formats. */
const LOADED_ON_DEMAND = ['hyparquet-compressors', 'sql.js', 'unpdf', 'warcio'];
/** On WebAssembly the model needs none of TensorFlow.js's own kernels, and setting them up slows its start. */
const WITHOUT_TFJS_KERNELS = {
  '@tensorflow/tfjs-backend-wasm': '@tensorflow/tfjs-backend-wasm/dist/base.js',
};
/** Bundled CommonJS needs these two. TensorFlow.js looks for its WebAssembly in `__dirname`. */
const COMMAND_BANNER = `#!/usr/bin/env node
import { createRequire as requireFrom } from 'node:module';
const [require, __dirname] = [requireFrom(import.meta.url), import.meta.dirname + '/chrome'];`;

async function buildExtension(name: BrowserName): Promise<void> {
  const outdir = `dist/${name}`;
  const shared = {
    outdir,
    bundle: true,
    minify: true,
    target: ['chrome126', 'firefox140'],
    conditions: [name, 'module'],
    logLevel: 'warning',
    metafile: true,
  } satisfies BuildOptions;
  const modules = (entryPoints: Record<string, string>): Promise<BuildResult<typeof shared>> =>
    build({
      ...shared,
      entryPoints,
      format: 'esm',
      splitting: true,
      chunkNames: 'chunks/[name]-[hash]',
      alias: WITHOUT_TFJS_KERNELS,
    });

  await rm(outdir, { recursive: true, force: true });
  const bundles = await Promise.all([
    build({
      ...shared,
      entryPoints: { content: 'src/content/main.ts', notice: 'src/content/notice.ts' },
      format: 'iife',
      charset: 'utf8',
      alias: { 'webextension-polyfill': './src/content/runtime.ts' },
    }),
    modules({ worker: 'src/model-host/worker.ts' }),
    ...(name === 'chrome' ? [modules({ 'pdf-worker': 'src/model-host/pdf-worker.ts' })] : []),
    modules({ 'text-worker': 'src/model-host/text-worker.ts' }),
    modules({ 'search-worker': 'src/ui/search/worker.ts' }),
    modules({
      background: 'src/background/main.ts',
      ...(name === 'chrome' && { offscreen: 'src/model-host/offscreen.ts' }),
      ...Object.fromEntries(PAGES.map((page) => [page, `src/ui/${page}/main.tsx`])),
    }),
  ]);
  for (const page of PAGES) await cp(`src/ui/${page}/${page}.html`, `${outdir}/${page}.html`);
  if (name === 'chrome') await cp('src/model-host/offscreen.html', `${outdir}/offscreen.html`);
  await cp('assets/icons', `${outdir}/icons`, { recursive: true });
  await cp('models', `${outdir}/models`, { recursive: true });
  // TensorFlow.js looks for its WebAssembly beside the worker.
  await cp(
    `node_modules/@tensorflow/tfjs-backend-wasm/dist/${TFJS_WASM}`,
    `${outdir}/${TFJS_WASM}`,
  );
  // sql.js looks for its own beside the page, once a browser's database is imported.
  await cp(`node_modules/sql.js/dist/${SQLITE_WASM}`, `${outdir}/${SQLITE_WASM}`);
  await writeLocales(outdir);
  await writeNotices(
    outdir,
    bundles.map(({ metafile }) => metafile),
  );
  await writeFile(`${outdir}/manifest.json`, JSON.stringify(MANIFESTS[name], null, 2));
  await checkPromises(outdir, MANIFESTS[name]);
}

const FOR_NODE = { outdir: 'dist', bundle: true, platform: 'node', format: 'esm' } as const;

/** With its dependencies: Node takes longer to find and load them than to load the model. */
async function buildCommandLine(): Promise<void> {
  await mkdir('dist', { recursive: true });
  for (const name of await readdir('dist')) if (name.startsWith('cli-')) await rm(`dist/${name}`);
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: { cli: 'src/cli/main.ts', 'cli-worker': 'src/cli/worker.ts' },
    mainFields: ['module', 'main'],
    // TensorFlow.js would fetch models with node-fetch, and is never asked to.
    external: [...LOADED_ON_DEMAND, 'node-fetch'],
    alias: WITHOUT_TFJS_KERNELS,
    minify: true,
    splitting: true,
    chunkNames: 'cli-[name]-[hash]',
    metafile: true,
    banner: { js: COMMAND_BANNER },
  });
  await writeNotices('dist', [metafile]);
}

/** Its dependencies stay outside, where the program that imports it may share them. */
function buildNodeLibrary(): Promise<unknown> {
  return build({
    ...FOR_NODE,
    entryPoints: { library: 'src/cli/library.ts' },
    packages: 'external',
  });
}

/** With its dependencies, so that a page can import it as it is. */
async function buildBrowserLibrary(): Promise<void> {
  const outdir = 'dist/browser';
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: { index: 'src/library/browser.ts' },
    outdir,
    bundle: true,
    minify: true,
    format: 'esm',
    splitting: true,
    metafile: true,
  });
  await cp(
    `node_modules/@tensorflow/tfjs-backend-wasm/dist/${TFJS_WASM}`,
    `${outdir}/${TFJS_WASM}`,
  );
  await writeNotices(outdir, [metafile]);
}

await compileKernel();
if (!process.argv.includes('--kernel-only'))
  await Promise.all([
    ...BROWSERS.map(buildExtension),
    buildCommandLine(),
    buildNodeLibrary(),
    buildBrowserLibrary(),
  ]);
