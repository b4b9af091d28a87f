// Classifies a stream of rows in order, in constant memory.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Row } from '../import/rows';
import type { PageInput } from '../library/types';
import type { Failure } from './all-rows';
import type { Attempt } from './attempt';
import type { VisitResult } from './in-context';
import { startPool, type PoolOptions } from './pool';

export type Answer = { row: Row; result: VisitResult } | Failure;

export interface Pace {
  jobs: number;
  isPiped: boolean;
}

/** Rows are classified faster together, and a message to a thread costs as much as a title's label. */
const BATCH = { rows: 64, characters: 1_000_000 };
/** So many different pages are remembered, and not classified again. */
const REMEMBERED = 50_000;

/** Hashing costs more than a short key's memory is worth. */
const LONGEST_PLAIN_KEY = 300;

function keyOf(page: PageInput): string {
  const json = JSON.stringify(page);
  return json.length > LONGEST_PLAIN_KEY ? createHash('sha1').update(json).digest('base64') : json;
}

async function* inBatches(
  rows: AsyncIterable<Row | Failure>,
  most: number,
): AsyncIterable<(Row | Failure)[]> {
  let [batch, characters] = [[] as (Row | Failure)[], 0];
  try {
    for await (const row of rows) {
      if (!('error' in row)) characters += (row.html?.length ?? 0) + (row.text?.length ?? 0);
      if (batch.push(row) < most && characters < BATCH.characters) continue;
      yield batch;
      [batch, characters] = [[], 0];
    }
  } catch (error) {
    // The rows before a fault are still answered.
    yield batch;
    throw error;
  }
  yield batch;
}

function answerOf(row: Row, result: Attempt): Answer {
  if ('error' in result) {
    process.exitCode = 1;
    return { line: row.line, columns: row.columns, ...result };
  }
  return {
    row,
    result: row.time === null ? result : { ...result, visitedAt: new Date(row.time).toISOString() },
  };
}

/** A program that writes to a pipe may wait for each answer. So with one job, a piped row is answered before the next is read. */
export async function* answersOf(
  rows: AsyncIterable<Row | Failure>,
  { jobs, isPiped }: Pace,
  options: PoolOptions,
): AsyncIterable<Answer> {
  const pool = await startPool(jobs, options);
  const known = new LRUCache<string, Promise<Attempt>>({ max: REMEMBERED });

  const answerBatch = (batch: (Row | Failure)[]): Promise<Answer[]> => {
    const fresh: PageInput[] = [];
    // It runs once the loop below has filled `fresh`.
    const attempts = Promise.resolve().then(() => pool.classify(fresh));
    const answers = batch.map(async (row) => {
      if ('error' in row) return row;
      const page = { url: row.written, title: row.title, html: row.html, text: row.text };
      const [key, at] = [keyOf(page), fresh.length];
      let result = known.get(key);
      if (!result) {
        fresh.push(page);
        known.set(key, (result = attempts.then((all) => all[at] as Attempt)));
      }
      return answerOf(row, await result);
    });
    return Promise.all(answers);
  };

  const underWay: Promise<Answer[]>[] = [];
  try {
    for await (const batch of inBatches(rows, jobs === 1 && isPiped ? 1 : BATCH.rows)) {
      const answers = answerBatch(batch);
      // A failure is reported when its turn comes.
      answers.catch(() => undefined);
      if (underWay.push(answers) > 3 * (jobs - 1)) yield* (await underWay.shift()) ?? [];
    }
    for (const answers of underWay) yield* await answers;
  } finally {
    await pool.close();
  }
}
