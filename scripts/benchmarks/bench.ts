import { cpus, loadavg } from 'node:os';
import { Argument, program } from 'commander';
import { BROWSERS, type BrowserName } from '../build/manifests';

export interface BenchOptions {
  browsers: readonly BrowserName[];
  /** Also run the sizes that take many minutes. */
  full: boolean;
}

export type Figures = Record<string, number>;

/** Prints what it measured as it goes, and gives its figures by name. */
export type Benchmark = (options: BenchOptions) => Promise<Figures>;

const BENCHMARKS: Record<string, () => Promise<{ run: Benchmark }>> = {
  history: () => import('./history/history'),
  import: () => import('./import/import'),
};

program
  .name('npm run bench --')
  .addArgument(
    new Argument('[benchmark...]', 'all, if none is named').choices(Object.keys(BENCHMARKS)),
  )
  .addOption(program.createOption('--browser <name>', 'only this browser').choices(BROWSERS))
  .option('--full', 'also run the sizes that take many minutes')
  .option('--json', 'end with one JSON line of named figures')
  .parse();

const {
  browser,
  full = false,
  json,
} = program.opts<{ browser?: BrowserName; full?: boolean; json?: boolean }>();
const figures: Figures = {};
console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
for (const name of program.args.length > 0 ? program.args : Object.keys(BENCHMARKS)) {
  const { run } = await BENCHMARKS[name]!();
  Object.assign(figures, await run({ browsers: browser ? [browser] : BROWSERS, full }));
}
if (json) console.log(JSON.stringify(figures));
