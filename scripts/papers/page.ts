import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT } from '../data/datasets';
import { mean } from '../evaluation/figures';
import { confusionMatrix, rocCurves } from '../evaluation/pictures';
import type { Plotted } from './bilstm/tables';
import { readResult, type Row } from './results';
import { bestPlace } from './scoring';

const PAGE = join(ROOT, 'docs/papers.md');
/** A comment that names a table, and the table that follows it. */
const PLACE = /<!-- table: ([\w-]+) -->\n\n(\|.*\n)*/g;

/** Puts the latest figures into the page, and draws its plots. */
export async function writePage(): Promise<void> {
  const page = readFileSync(PAGE, 'utf8').replace(
    PLACE,
    (_, name: string) => `<!-- table: ${name} -->\n\n${markdownOf(readResult(name) ?? {})}\n`,
  );
  writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));

  const plotted = readResult<Plotted>('webkb-scores');
  if (!plotted) return;
  const { classes, pages } = plotted;
  const guesses = pages.map(({ label, chances }) => ({
    label,
    given: classes[bestPlace(Array.from(chances))]!,
  }));
  writeFileSync(join(ROOT, 'docs/images/webkb-confusion.svg'), confusionMatrix(guesses, classes));
  writeFileSync(join(ROOT, 'docs/images/webkb-roc.svg'), rocCurves(pages, classes, 1));
}

function markdownOf(rows: Record<string, Row>): string {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const lines = [
    ['', ...columns],
    ['---', ...columns.map(() => '--:')],
    ...Object.entries(rows).map(([title, row]) => [title, ...columns.map((at) => cellOf(row[at]))]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

/** Several runs are given as their mean and standard deviation. */
function cellOf(figures: Row[string] | undefined): string {
  if (figures === undefined) return '';
  const runs = [figures].flat();
  const centre = mean(runs, Number);
  const shown = (value: number): string => value.toFixed(centre >= 100 ? 0 : centre > 1 ? 1 : 3);
  if (runs.length === 1) return shown(centre);
  const variance = (mean(runs, (run) => (run - centre) ** 2) * runs.length) / (runs.length - 1);
  return `${shown(centre)} ± ${shown(Math.sqrt(variance))}`;
}
