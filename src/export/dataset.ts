import { isoDate } from '../core/calendar';
import { textFile, type OutgoingFile } from '../core/files';
import type { Gap } from '../core/records';
import { stepper, type Job } from '../jobs/progress';
import { schedule } from '../jobs/scheduler';
import { readMeta } from '../store/meta';
import { dataCard, splitPath, type Written } from './data-card';
import { columnsOf, gapFields, rowOf } from './fields';
import { FORMATS } from './formats';
import type { ExportOptions } from './options';
import { Balance, Counts, type Plan } from './plan';
import { readRows } from './rows';
import { SPLITS } from './splits';
import type { Row } from './table';
import { zip } from './zip';

export interface Dataset extends OutgoingFile {
  /** Complete once the last chunk has been read. */
  written: Written;
}

/** The export that a plan describes: one file, or a zip of the splits with their data card. */
export function dataset(plan: Plan, job: Job = {}, now = Date.now()): Dataset {
  const { options } = plan;
  const format = FORMATS[options.format];
  const written: Written = { balance: new Balance(), models: new Counts(), at: now };
  const step = stepper(job, plan.pages.length);

  async function* rowsOf(chosen: Plan['pages']): AsyncGenerator<Row[]> {
    for await (const { pages, rows } of readRows(plan, chosen)) {
      for (const page of pages) {
        const count = options.rows === 'pages' ? 1 : page.visits.length;
        written.balance.add(page, page.split, count);
        written.models.add(page.verdict.model, count);
      }
      step(pages.length);
      yield rows;
    }
  }
  const encode = (chosen: Plan['pages']): AsyncIterable<Uint8Array> =>
    format.encode({ columns: columnsOf(options), batches: rowsOf(chosen) });

  async function* zipped(): AsyncGenerator<Uint8Array> {
    const gaps = await readMeta(plan.survey.store, 'gaps');
    function* files(): Generator<OutgoingFile> {
      for (const split of SPLITS) {
        const pages = plan.pages.filter(
          (row) => plan.splitOf(plan.survey.candidates.site(row)) === split,
        );
        // `datasets` refuses a split with no rows.
        if (pages.length > 0) yield { name: splitPath(split, format), chunks: encode(pages) };
      }
      if (options.rows === 'visits') yield { ...gapsFile(gaps, options), name: 'gaps.csv' };
      // Last, so that it counts what was really written.
      yield textFile('README.md', dataCard(plan, written));
    }
    yield* zip(files());
  }

  const name = `waymark-${options.rows}-${isoDate(now)}.${options.zip ? 'zip' : format.extension}`;
  const chunks = options.zip ? zipped() : encode(plan.pages);
  return { name, chunks: schedule({ priority: 'user', access: 'reads' }, chunks), written };
}

/** The periods in which nothing was recorded. */
export function gapsFile(gaps: Gap[], options: ExportOptions): OutgoingFile {
  const columns = gapFields(options);
  const batches = [gaps.map((gap) => rowOf(columns, gap))];
  const name = `waymark-gaps-${isoDate(Date.now())}.csv`;
  return { name, chunks: FORMATS.csv.encode({ columns, batches }) };
}
