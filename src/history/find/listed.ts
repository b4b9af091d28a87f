import type { Label } from '../../labels/label';
import type { LabelResolver } from '../../labels/resolve';
import {
  BLOCK_SIZE,
  emptyVisitBlock,
  type PageBlock,
  type PageRow,
  type VisitBlock,
} from '../store/blocks';
import { HOUR, wallClock } from './calendar';

export interface ListedVisit {
  page: number;
  time: number;
  /** The wall clock's hours since 1970. */
  hour: number;
  device: string;
  live: boolean;
  /** Its spans are those of its page from this index up to, but without, `endSpan`. */
  firstSpan: number;
  endSpan: number;
}

export interface ListedPage extends PageRow {
  label: Label;
  /** Newest first. */
  visits: ListedVisit[];
  /** Shared with the other pages of its block. */
  spans: VisitBlock['spans'];
  /** Its title, address and keywords as search compares them, once a search has needed them. */
  folded: string | null;
}

/** Until the page's own label is resolved, a moment later. */
const UNLABELLED: Label = { by: 'model', category: 'unsure', confidence: 0 };

/** Each stored string comes back as a copy of its own. Shared ones are smaller, and compare faster. */
function sharing(): <Text extends string>(text: Text) => Text {
  const strings = new Map<string, string>();
  let last = '';
  return <Text extends string>(text: Text): Text => {
    // A column often repeats itself, and comparing is quicker than hashing.
    if (text !== last) last = strings.get(text) ?? (strings.set(text, text), text);
    return last as Text;
  };
}

type BlockLister = (pages: PageBlock, visits?: VisitBlock) => (ListedPage | undefined)[];

/** Makes the function that turns one stored block into its pages, by their place in it. */
export function blockLister(resolve: LabelResolver): BlockLister {
  const clock = wallClock();
  const [site, level, kind] = [sharing(), sharing(), sharing()];
  const [language, predicted, device] = [sharing(), sharing(), sharing()];

  return (rows, { visits, spans } = emptyVisitBlock()) => {
    const pages = Array<ListedPage | undefined>(BLOCK_SIZE).fill(undefined);
    // Field by field, since objects of one fixed shape are several times as fast to make and read.
    rows.id.forEach((id, row) => {
      const page: ListedPage = {
        id,
        url: rows.url[row]!,
        site: site(rows.site[row]!),
        title: rows.title[row]!,
        level: level(rows.level[row]!),
        kind: kind(rows.kind[row]!),
        language: language(rows.language[row]!),
        keywords: rows.keywords[row]!,
        predicted: predicted(rows.predicted[row]!),
        confidence: rows.confidence[row]!,
        corrected: rows.corrected[row] ?? null,
        learned: rows.learned[row] ?? null,
        label: UNLABELLED,
        visits: [],
        spans,
        folded: null,
      };
      page.label = resolve(page);
      pages[id % BLOCK_SIZE] = page;
    });

    // A block keeps its spans in the order of their visits.
    let endSpan = 0;
    visits.page.forEach((page, row) => {
      const [time, firstSpan] = [visits.time[row]!, endSpan];
      while (spans.page[endSpan] === page && spans.visit[endSpan] === time) endSpan++;
      pages[page % BLOCK_SIZE]?.visits.push({
        page,
        time,
        hour: Math.floor(clock(time) / HOUR),
        device: device(visits.device[row]!),
        live: visits.live[row]!,
        firstSpan,
        endSpan,
      });
    });
    for (const page of pages) page?.visits.sort((a, b) => b.time - a.time);
    return pages;
  };
}

/** For how long a page was in front during these visits. */
export function timeSpent({ spans }: ListedPage, visits: ListedVisit[]): number {
  let total = 0;
  for (const { firstSpan, endSpan } of visits) {
    for (let span = firstSpan; span < endSpan; span++) total += spans.ms[span]!;
  }
  return total;
}
