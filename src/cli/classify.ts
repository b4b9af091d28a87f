import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { parseCodebook } from '../library/codebook/model-file';
import { resultFinisher } from '../library/result-options';
import { hasAddressLimit } from './address-space';
import { allRows, type ReadingOptions } from './all-rows';
import { answersOf, type Answer, type Pace } from './answers';
import { valueIn } from './column-names';
import { inContext, type Classified } from './in-context';
import { readOptionFile } from './option-files';
import { writeOutput } from './output';
import { OUTPUT_FORMATS, recordsOf, type RecordOptions } from './records';

/** `rules` and `model` are paths here. */
export interface ClassifyOptions extends ReadingOptions, Partial<RecordOptions> {
  out?: string;
  group?: string;
  jobs?: number;
}

/** For less, loading the model in each thread takes longer than the threads save. */
const LARGE_BYTES = 1_000_000;
/** One thread reads and writes all rows, and cannot feed more. */
const MOST_JOBS = 8;

export async function paceFor(files: string[], jobs?: number): Promise<Pace> {
  const found = await Promise.all(files.map((path) => stat(path).catch(() => null)));
  const isLarge = found.reduce((sum, file) => sum + (file?.size ?? 0), 0) >= LARGE_BYTES;
  return {
    jobs: jobs ?? (isLarge && !hasAddressLimit() ? Math.min(MOST_JOBS, availableParallelism()) : 1),
    isPiped: files.length === 0 || !found.every((file) => file?.isFile()),
  };
}

/** Any later page of a site may count, so nothing is given until every row is read. */
async function* withContext(
  answers: AsyncIterable<Answer>,
  { group, embedding }: ClassifyOptions,
): AsyncIterable<Answer> {
  const all: Answer[] = [];
  const people = new Map<string, (Classified & { at: number })[]>();
  for await (const answer of answers) {
    all.push(answer);
    if (!('row' in answer)) continue;
    const { row } = answer;
    const result = { ...answer.result };
    const vector = Int8Array.from(result.embedding ?? [], (value) => Math.round(value * 127));
    // What is held until the end should be small.
    if (!embedding) delete result.embedding;
    all[all.length - 1] = { row: { ...row, html: undefined, text: undefined }, result };
    const visit = { url: row.url, referrer: row.from?.url, vector, result, at: all.length - 1 };
    const person = group === undefined ? '' : JSON.stringify(valueIn(row.columns?.() ?? {}, group));
    if (!people.get(person)?.push(visit)) people.set(person, [visit]);
  }
  for (const [number, visits] of [...people.values()].entries()) {
    inContext(visits).forEach(({ trail, ...result }, index) => {
      const own = group === undefined || trail === null ? trail : `${number + 1}-${trail}`;
      Object.assign(all[visits[index]?.at ?? -1] ?? {}, { result: { ...result, trail: own } });
    });
  }
  yield* all;
}

/** `waymark classify`: one row out for each row in. */
export async function classify(files: string[], given: ClassifyOptions): Promise<void> {
  const { out, group, context, scores, embedding } = given;
  if (group !== undefined && !context) throw new Error('--group needs --context');
  const format =
    given.format ??
    OUTPUT_FORMATS.find((name) => extname(out ?? '').toLowerCase() === `.${name}`) ??
    'jsonl';
  if (format === 'parquet' && out === undefined && process.stdout.isTTY)
    throw new Error('Parquet needs --out');
  const codebook = await readOptionFile(given.model, parseCodebook);
  const finish =
    (await readOptionFile(given.rules, (rules) => resultFinisher({ ...given, rules }))) ??
    (await resultFinisher(given));

  // Rows that scroll by on the terminal are progress enough.
  const rows = allRows(
    files,
    { ...given, required: group === undefined ? [] : [group] },
    out !== undefined || !process.stdout.isTTY,
  );
  const answers = answersOf(rows, await paceFor(files, given.jobs), {
    codebook,
    scores,
    // Trails are built from the vectors.
    embedding: embedding ?? context,
  });
  async function* finished(): AsyncIterable<Answer> {
    for await (const answer of context ? withContext(answers, given) : answers) {
      yield 'row' in answer ? { ...answer, result: finish(answer.result) } : answer;
    }
  }
  await writeOutput(recordsOf(finished(), { ...given, format }), out);
}
