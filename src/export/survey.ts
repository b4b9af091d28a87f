// The first of an export's two passes. It keeps a few numbers for each page and no text, so that
// the preview can follow the options without reading the history again.
import { scrubPageAddress } from '../core/address';
import { fingerprint } from '../core/fingerprint';
import type { Labelling } from '../core/label';
import type { Page } from '../core/records';
import type { Selection } from '../core/selection';
import { stepper, type Job } from '../jobs/progress';
import { schedule } from '../jobs/scheduler';
import { factsOf, labelResolver } from '../labels/resolve';
import { readMeta } from '../store/meta';
import { readWholePages, type WholePage } from '../store/read-pages';
import type { Store } from '../store/store';
import { Candidates, type ExportLabel } from './candidates';
import { guardsResolver } from './guards';

/** Different pages share texts shorter than this, such as "Loading…". */
const LEAST_SHARED_TEXT = 50;

export interface Survey {
  store: Store;
  selection: Selection;
  labelling: Labelling;
  exportLabelOf(page: Page): ExportLabel;
  candidates: Candidates;
}

export async function surveyPages(
  store: Store,
  selection: Selection,
  job: Job = {},
): Promise<Survey> {
  const labelling = await readMeta(store, 'labelling');
  const labelOf = labelResolver(labelling);
  const guardsOf = guardsResolver(labelling, await readMeta(store, 'settings'));
  const exportLabelOf = (page: Page): ExportLabel => {
    const label = labelOf(factsOf(page));
    const confidence = 'confidence' in label ? label.confidence : 1;
    const { category, topic, topicBy, hiddenBy: by = label.by } = label;
    const basis = label.by === 'model' && category !== 'unsure' ? label.basis : null;
    return { by, category, topic, topicBy, basis, confidence, guards: guardsOf(page) };
  };

  const candidates = new Candidates(selection.pages.length);
  const step = stepper(job, selection.pages.length);
  const batches = readWholePages(store, selection.pages, { text: true, visits: false });
  for await (const batch of schedule({ priority: 'user' }, batches)) {
    for (const whole of batch) {
      const { page } = whole;
      candidates.add(page.id, page.site, exportLabelOf(page), {
        address: addressFingerprint(page),
        text: textFingerprint(whole),
      });
    }
    step(batch.length);
  }
  return { store, selection, labelling, exportLabelOf, candidates };
}

function addressFingerprint({ id, url, level }: Page): number {
  // Site-only pages share their address, and differ in category.
  if (level === 'site') return fingerprint(`page ${id}`);
  const scrubbed = scrubPageAddress(url) ?? url;
  return fingerprint(scrubbed.replace(/^https?:\/\/(www\.)?|\/(?=$|\?)/g, ''));
}

function textFingerprint({ page, text }: WholePage): number {
  const words = text?.text.trim() ?? '';
  return words.length < LEAST_SHARED_TEXT || page.verdict.kind === 'blocked'
    ? 0
    : fingerprint(words);
}
