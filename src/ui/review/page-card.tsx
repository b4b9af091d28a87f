import type { VNode } from 'preact';
import { displayAddress, displayHost } from '../../core/display-address';
import type { ReviewItem } from '../../learning/review';
import { readTexts } from '../../store/read-texts';
import { formatDate, formatVisits, useStored } from '../kit';
import { t } from './strings';

const EXCERPT = 400;

/** What a person needs to judge a page. Nothing in it comes from the model. */
export function PageCard({ page, visits }: ReviewItem): VNode {
  const stored = useStored(
    async (store) => (await readTexts(store, [page.id]))[0],
    [page.id],
    () => false,
  );
  const excerpt = stored?.page === page.id ? stored.description || stored.text : '';
  return (
    <div class="review-page">
      <p class="muted small truncate">
        <bdi>{displayHost(page.site)}</bdi> · {formatVisits(visits)} ·{' '}
        {t('lastRead', formatDate(page.readAt))}
      </p>
      <h2 aria-live="polite">
        <bdi>{page.title || displayHost(page.site)}</bdi>
      </h2>
      <a class="small truncate" href={page.url} target="_blank" rel="noreferrer">
        {displayAddress(page.url)}
      </a>
      <p class="review-excerpt muted" dir="auto">
        {excerpt.slice(0, EXCERPT)}
      </p>
    </div>
  );
}
