// A block of visits as it is stored, and as the history page holds it: in the order of their pages.
import { BLOCK_SIZE, blockOf, emptyVisitBlock, offsetInBlock, type VisitBlock } from './blocks';
import { encodeValues, valueAt, type CodedColumn } from './columns';

export interface EncodedVisits extends Pick<VisitBlock, 'named' | 'latest'> {
  block: number;
  /** By a page's place. Its visits go from its own entry up to the next page's. */
  firstVisit: Uint32Array;
  time: Float64Array;
  device: CodedColumn<string>;
  live: Uint8Array;
  /** 1 where it is in a pack. Missing where none is. */
  packed?: Uint8Array;
  /** 1 where its spans are an estimate. */
  estimated: Uint8Array;
  /** A visit's spans go from its own entry up to the next visit's. */
  firstSpan: Uint32Array;
  spans: { start: Float64Array; ms: Float64Array };
}

export function encodeVisits({ visits, spans, named, latest }: VisitBlock): EncodedVisits {
  const { length } = visits.page;
  const firstVisit = new Uint32Array(BLOCK_SIZE + 1);
  for (const page of visits.page) firstVisit[offsetInBlock(page) + 1]!++;
  for (let place = 0; place < BLOCK_SIZE; place++) firstVisit[place + 1]! += firstVisit[place]!;

  // The row of each visit in its new order, and where each row's spans begin: they are in the order of the rows.
  const [next, order, spansFrom] = [firstVisit.slice(), Array<number>(length).fill(0), [0]];
  for (let row = 0, span = 0; row < length; row++) {
    const [page, time] = [visits.page[row]!, visits.time[row]!];
    order[next[offsetInBlock(page)]!++] = row;
    while (spans.page[span] === page && spans.visit[span] === time) span++;
    spansFrom.push(span);
  }
  const [spanOrder, firstSpan] = [[] as number[], [0]];
  for (const row of order) {
    for (let span = spansFrom[row]!; span < spansFrom[row + 1]!; span++) spanOrder.push(span);
    firstSpan.push(spanOrder.length);
  }

  const isEstimated = (row: number): boolean =>
    spansFrom[row]! < spansFrom[row + 1]! && spans.estimated[spansFrom[row]!]!;
  return {
    block: blockOf(visits.page[0] ?? 0),
    firstVisit,
    time: new Float64Array(order.map((row) => visits.time[row]!)),
    device: encodeValues(order.map((row) => visits.device[row]!)),
    live: new Uint8Array(order.map((row) => Number(visits.live[row]))),
    ...(visits.packed.includes(true) && {
      packed: new Uint8Array(order.map((row) => Number(visits.packed[row]))),
    }),
    estimated: new Uint8Array(order.map((row) => Number(isEstimated(row)))),
    firstSpan: new Uint32Array(firstSpan),
    spans: {
      start: new Float64Array(spanOrder.map((span) => spans.start[span]!)),
      ms: new Float64Array(spanOrder.map((span) => spans.ms[span]!)),
    },
    ...(named && { named }),
    latest,
  };
}

export function decodeVisits(encoded: EncodedVisits): VisitBlock {
  const { firstVisit, firstSpan, named, latest } = encoded;
  const { visits, spans } = emptyVisitBlock();
  for (let place = 0; place < BLOCK_SIZE; place++) {
    const page = encoded.block * BLOCK_SIZE + place;
    for (let at = firstVisit[place]!; at < firstVisit[place + 1]!; at++) {
      visits.page.push(page);
      visits.time.push(encoded.time[at]!);
      visits.device.push(valueAt(encoded.device, at));
      visits.live.push(encoded.live[at] === 1);
      visits.packed.push(encoded.packed?.[at] === 1);
      for (let span = firstSpan[at]!; span < firstSpan[at + 1]!; span++) {
        spans.page.push(page);
        spans.visit.push(encoded.time[at]!);
        spans.start.push(encoded.spans.start[span]!);
        spans.ms.push(encoded.spans.ms[span]!);
        spans.estimated.push(encoded.estimated[at] === 1);
      }
    }
  }
  return { visits, spans, ...(named && { named }), latest };
}

/** The times of a page's visits, each with whether it is in a pack. */
export function timesOfPage(
  { firstVisit, time, packed }: EncodedVisits,
  page: number,
): Map<number, boolean> {
  const [times, place] = [new Map<number, boolean>(), offsetInBlock(page)];
  for (let at = firstVisit[place]!; at < firstVisit[place + 1]!; at++)
    times.set(time[at]!, packed?.[at] === 1);
  return times;
}
