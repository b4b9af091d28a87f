// The commands for a study's own labels: sample, evaluate and train.
import { csv } from '../export/formats/csv';
import type { Column, Row } from '../export/table';
import { parseCodebook } from '../library/codebook/model-file';
import { StratifiedSample } from '../library/codebook/stratified-sample';
import { loadPageClassifier } from '../library/page-classifier';
import { pageOfInput } from '../library/page-input';
import { rounded } from '../library/rounding';
import type { Evaluation, PageInput } from '../library/types';
import { allRows, type ReadingOptions } from './all-rows';
import { answersOf } from './answers';
import { paceFor } from './classify';
import { labelledPages, type LabelledOptions } from './labelled-rows';
import { createClassifier } from './library';
import { readModelFile } from './model-files';
import { readOptionFile } from './option-files';
import { writeOutput } from './output';
import { htmlReport, textReport } from './report';

interface ReportOptions extends LabelledOptions {
  json?: boolean;
  html?: string;
}

/** More than the model reads, and well within a spreadsheet's cell. */
const SHEET_TEXT = 4_000;

async function report(evaluation: Evaluation, { json, html }: ReportOptions): Promise<void> {
  if (html !== undefined) await writeOutput([htmlReport(evaluation)], html);
  await writeOutput([json ? `${JSON.stringify(evaluation)}\n` : textReport(evaluation)]);
}

export async function evaluate(
  path: string,
  options: ReportOptions & { model?: string },
): Promise<void> {
  const classifier = await loadPageClassifier(
    readModelFile,
    {},
    await readOptionFile(options.model, parseCodebook),
  );
  await report(await classifier.evaluate(await labelledPages(path, options)), options);
}

export async function train(path: string, options: ReportOptions & { out: string }): Promise<void> {
  const pages = await labelledPages(path, options);
  const { model, evaluation } = await (await createClassifier()).train(pages);
  await writeOutput([model], options.out);
  console.error(
    `Wrote ${options.out}. The figures are cross-validated, with each domain in one fold.`,
  );
  await report(evaluation, options);
}

export async function sample(
  files: string[],
  options: ReadingOptions & { size: number; seed: number; out?: string },
): Promise<void> {
  const drawn = new StratifiedSample<PageInput>(options.size, options.seed);
  for await (const answer of answersOf(allRows(files, options, true), await paceFor(files), {})) {
    if ('error' in answer)
      console.error(`waymark: line ${answer.line} is left out: ${answer.error}.`);
    else {
      const { row, result } = answer;
      drawn.add(result.ranked[0]?.category ?? '', {
        url: result.url,
        title: result.title,
        html: row.html,
        text: row.text,
      });
    }
  }
  const rows = drawn.draw().map(({ row, stratum, weight }): Row => ({
    label: '',
    url: row.url ?? '',
    title: row.title ?? '',
    text: pageOfInput(row).text.slice(0, SHEET_TEXT).replaceAll('\n', ' '),
    sampleStratum: stratum,
    sampleWeight: rounded(weight),
  }));
  if (rows.length === 0) throw new Error('there are no rows to draw from');
  const columns = Object.keys(rows[0] ?? {}).map((name): Column => ({
    name,
    type: 'string',
    about: '',
  }));
  await writeOutput(csv.encode({ columns, batches: [rows] }), options.out);
}
