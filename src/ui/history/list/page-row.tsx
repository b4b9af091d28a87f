import { ChevronDown, ChevronsUpDown, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { displayHost, isWebAddress, readableAddress } from '../../../core/display-address';
import type { Labelling } from '../../../core/label';
import { searchOf } from '../../../core/page-roles';
import { lookOf } from '../../../labels/categories';
import type { Term } from '../../../search/highlight';
import { timeSpent } from '../../../search/listed-page';
import type { Row } from '../../../search/listing';
import { Button, CategoryIcon, formatDate, formatSpent, formatTime, formatVisits } from '../../kit';
import { contextAddress } from '../address';
import { SiteIcon } from '../site-icon';
import { t } from '../strings';
import { Excerpt } from './excerpt';
import { Highlighted } from './highlighted';
import { LabelButton } from './label-button';
import { PageDetails } from './page-details';
import { StarButton } from './star-button';
import type { Selection } from './use-selection';
import './page-row.css';

/** In characters: more than a row has room for. */
const SHOWN_LENGTH = 200;

interface Props {
  row: Row;
  terms: Term[];
  labelling: Labelling;
  selection: Selection;
  open: boolean;
  onOpen: (open: boolean) => void;
  onRelabel: (pages: number[]) => void;
}

export function PageListItem({
  row,
  terms,
  labelling,
  selection,
  open,
  onOpen,
  onRelabel,
}: Props): VNode {
  const { page, visits, group, run } = row;
  const look = lookOf(labelling, page.label.category);
  const address = readableAddress(page.url).slice(0, SHOWN_LENGTH);
  const query = searchOf(page.url, page.title);
  const title = query || page.title.slice(0, SHOWN_LENGTH) || address;
  const time = visits[0]?.shownAt ?? 0;
  const spent = timeSpent(visits);
  const usage = [
    !run && visits.length > 1 && formatVisits(visits.length),
    spent > 0 &&
      formatSpent(
        spent,
        visits.some(({ estimated }) => estimated),
      ),
  ];
  return (
    <div
      class="page-row"
      data-page={page.id}
      data-open={(open && !run) || undefined}
      data-selected={selection.has(row) || undefined}
      data-in-run={row.inRun}
    >
      <div class="page-line">
        <label class="page-pick">
          <CategoryIcon category={page.label.category} look={look} size={30} />
          <input
            type="checkbox"
            aria-label={t('select', title)}
            checked={selection.has(row)}
            onClick={(event) => selection.toggle(row, event.shiftKey)}
          />
        </label>
        <div class="page-names">
          <a
            class="page-title truncate"
            href={isWebAddress(page.url) ? page.url : undefined}
            target="_blank"
            rel="noreferrer"
            tabIndex={0}
            title={page.title}
          >
            {query && <Search size={14} role="img" aria-label={t('searchFor')} />}
            <bdi>
              <Highlighted text={title} terms={terms} />
            </bdi>
          </a>
          <p class="truncate muted small">
            {group === 'meaning' && <span class="page-related">{t('group_meaning')}</span>}
            <SiteIcon url={page.url} />
            {page.level === 'site' ? (
              t('siteOnly')
            ) : (
              <bdi class="page-address">
                <Highlighted
                  text={group === 'text' || query || run ? displayHost(page.site) : address}
                  terms={terms}
                />
              </bdi>
            )}
            {run && ` · ${t('run', run.length)}`}
            {group === 'text' && <Excerpt key={page.id} page={page.id} terms={terms} />}
          </p>
        </div>
        <LabelButton
          label={page.label}
          labelling={labelling}
          onClick={() => onRelabel((run ?? [row]).map((one) => one.page.id))}
        />
        <div class="page-when muted small figures">
          <a href={contextAddress(visits)} title={t('inContext')}>
            <time dateTime={new Date(time).toISOString()}>
              {(group === 'day' ? formatTime : formatDate)(time)}
            </time>
          </a>
          <span>{usage.filter(Boolean).join(' · ')}</span>
        </div>
        {run || page.level === 'site' ? <span /> : <StarButton page={page} title={title} />}
        <Button
          class="page-more"
          variant="quiet"
          small
          icon={run ? ChevronsUpDown : ChevronDown}
          label={run ? t('runRows', run.length, title) : t('details', title)}
          title={t(run ? 'runHint' : 'detailsHint')}
          aria-expanded={open}
          onClick={() => onOpen(!open)}
        />
      </div>
      {open && !run && (
        <PageDetails page={page} visits={visits} terms={terms} labelling={labelling} />
      )}
    </div>
  );
}
