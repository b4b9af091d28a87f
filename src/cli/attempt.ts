import { reasonOf } from '../core/errors';
import type { PageClassifier, PageInput, PageResult } from '../library/types';

export type Attempt = PageResult | { error: string };

/** One page must never end a run. */
export function attempt(classifier: PageClassifier, pages: PageInput[]): Attempt[] {
  try {
    return classifier.classifyAll(pages);
  } catch (error) {
    if (pages.length > 1) return pages.flatMap((page) => attempt(classifier, [page]));
    return [{ error: `the page could not be classified: ${reasonOf(error)}` }];
  }
}
