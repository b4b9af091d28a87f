import { Argument, program } from 'commander';
import { HAS_DATA, NO_DATA } from '../data/datasets';
import { mean } from '../evaluation/figures';
import { tables as acoa } from './acoa/tables';
import { tables as bilstm, OURS, PAPER } from './bilstm/tables';
import { tables as keywords } from './keywords/tables';
import { writePage } from './page';
import { tables as product } from './product/tables';
import { measureRow, readResult, type Tables } from './results';
import { tables as urls } from './urls/tables';

const PAPERS: Record<string, Tables> = { bilstm, keywords, acoa, urls, product };

const options = program
  .name('npm run papers --')
  .description('Runs the papers’ experiments, and writes the tables and plots of docs/papers.md.')
  .addArgument(new Argument('[paper...]', 'all, if none is named').choices(Object.keys(PAPERS)))
  .option('--missing', 'measure only the rows that have no figure yet')
  .option('--json', 'end with one JSON line of named figures')
  .parse()
  .opts<{ missing?: true; json?: true }>();
if (!HAS_DATA) program.error(NO_DATA);

const chosen = program.args.length > 0 ? program.args : Object.keys(PAPERS);
for (const [name, table] of chosen.flatMap((paper) => Object.entries(PAPERS[paper]!))) {
  for (const title of Object.keys(table)) {
    if (options.missing && readResult(name)?.[title]) continue;
    const start = performance.now();
    const row = JSON.stringify(measureRow(name, table, title));
    console.log(`${name}, ${title} (${Math.round((performance.now() - start) / 1000)} s): ${row}`);
  }
}
await writePage();

if (options.json) {
  const accuracyOf = (title: string): number =>
    mean([readResult('webkb-four')![title]!.Accuracy!].flat(), Number);
  const figures = { webkbPaper: accuracyOf(PAPER), webkbOurs: accuracyOf(OURS) };
  console.log(JSON.stringify(chosen.includes('bilstm') ? figures : {}));
}
