import { REASONS } from '../core/errors';
import { inPieces, streamOf } from '../core/files';
import { stepper, type Job } from '../jobs/progress';
import {
  addToTotals,
  BACKUP_FORMAT,
  BACKUP_VERSION,
  HeaderSchema,
  LineSchema,
  MAX_LINE_CHARACTERS,
  type ChoicesLine,
  type Header,
  type PageLine,
  type Totals,
} from './format';
import { checkStamp, parseJson, parseOrRefuse, Refusal } from './refusal';

const GZIP_MARK = '31,139';
const MAX_HEADER_CHARACTERS = 10_000;

async function* bytesOf(file: Blob, job: Job): AsyncGenerator<Uint8Array> {
  const step = stepper(job, file.size);
  for await (const piece of inPieces(file.stream())) {
    step(piece.length);
    yield piece;
  }
}

async function* textOf(file: Blob, job: Job): AsyncGenerator<string> {
  let bytes = streamOf(bytesOf(file, job));
  // A double click unpacks a backup, and it is still a backup.
  const isGzip = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join() === GZIP_MARK;
  if (isGzip) bytes = bytes.pipeThrough(new DecompressionStream('gzip'));
  try {
    yield* bytes.pipeThrough(new TextDecoderStream('utf-8', { fatal: true }));
  } catch (error) {
    job.signal?.throwIfAborted();
    // Gzip's checksum or length is off, or the file is not UTF-8. A file that cannot be read keeps its own error.
    throw error instanceof DOMException && /^Not(Found|Readable)/.test(error.name)
      ? error
      : new Refusal(isGzip ? 'truncated' : 'foreign');
  }
}

async function* linesOf(file: Blob, job: Job): AsyncGenerator<string> {
  let line = '';
  let first = true;
  for await (const text of textOf(file, job)) {
    const [more = '', ...further] = text.split('\n');
    line += more;
    if (first && line.length > MAX_HEADER_CHARACTERS) throw new Refusal('foreign');
    if (line.length > MAX_LINE_CHARACTERS) throw new Refusal('large');
    for (const next of further) {
      yield line;
      [line, first] = [next, false];
    }
  }
  yield line;
}

export type Choices = ChoicesLine & Pick<Header, 'createdAt'>;

/** Gives the choices, and then each page. It throws a Refusal at the first fault. */
export async function* readBackup(file: Blob, job: Job): AsyncGenerator<Choices | PageLine> {
  const totals = { pages: 0, visits: 0 };
  let header: Header | undefined;
  let choices: Choices | undefined;
  let end: Totals | undefined;
  let number = 0;
  let unreadable = false;

  for await (const text of linesOf(file, job)) {
    job.signal?.throwIfAborted();
    // Only the last line can have been cut.
    if (unreadable) throw new Refusal('damaged', { line: number, problem: REASONS.notJson });
    number++;
    if (text.trim() === '') continue;
    const value = parseJson(text);
    if (!header) {
      checkStamp(value, BACKUP_FORMAT, BACKUP_VERSION);
      header = parseOrRefuse(HeaderSchema, value, number);
      continue;
    }
    unreadable = value === undefined && !end;
    if (unreadable) continue;

    const line = parseOrRefuse(LineSchema, value, number);
    if (end || (line.type === 'choices') === (choices !== undefined)) {
      throw new Refusal('damaged', { line: number, problem: REASONS.misplaced });
    }
    if (line.type === 'choices') yield (choices = { ...line, createdAt: header.createdAt });
    else if (line.type === 'end') end = line;
    else {
      addToTotals(totals, line);
      yield line;
    }
  }

  if (!header) throw new Refusal('foreign');
  if (!end || !choices) throw new Refusal('truncated');
  if (end.pages !== totals.pages || end.visits !== totals.visits) {
    throw new Refusal('damaged', { problem: REASONS.miscounted });
  }
}
