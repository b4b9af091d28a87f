import { Globe, Route, Sparkles, Trash } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Labelling } from '../../../core/label';
import type { Term } from '../../../search/highlight';
import type { ListedPage, ListedVisit } from '../../../search/listed-page';
import { blockOf } from '../../../store/blocks';
import { readTexts } from '../../../store/read-texts';
import { readPages } from '../../../store/reads';
import {
  Button,
  formatDateTime,
  formatDevice,
  formatKind,
  formatLanguage,
  formatSpent,
  formatVisits,
  useStored,
} from '../../kit';
import { addressOf, contextAddress } from '../address';
import { t } from '../strings';
import { deleteWithUndo } from './actions';
import { Highlighted } from './highlighted';
import { labelSource } from './label-button';

const FIRST_VISITS = 6;
const MORE_VISITS = 100;

interface Props {
  page: ListedPage;
  terms: Term[];
}

export function PageDetails({
  page,
  visits,
  terms,
  labelling,
}: Props & { visits: ListedVisit[]; labelling: Labelling }): VNode {
  const keywords = useStored(
    async (store) => (await readPages(store, [page.id]))[0]?.verdict.keywords.join(' '),
    [page.id],
    ({ blocks }) => blocks.includes(blockOf(page.id)),
  );
  const facts = [
    labelSource(page.label, labelling),
    formatKind(page.kind),
    page.language !== 'und' && formatLanguage(page.language),
  ];
  return (
    <div class="page-details">
      <div class="stack">
        <StoredText page={page} terms={terms} />
        <p class="muted small">
          {facts.filter(Boolean).join(' · ')}
          {keywords && (
            <>
              {' '}
              · {t('keywords')}{' '}
              <bdi>
                <Highlighted text={keywords} terms={terms} />
              </bdi>
            </>
          )}
        </p>
      </div>
      <Visits page={page} />
      <div class="cluster page-actions">
        <a class="button compact" href={contextAddress(visits)}>
          <Route size={15} />
          {t('inContext')}
        </a>
        {page.level !== 'site' && (
          <a class="button compact" href={addressOf({ like: page.id })}>
            <Sparkles size={15} />
            {t('similar')}
          </a>
        )}
        <a class="button compact" href={addressOf({ site: [page.site] })}>
          <Globe size={15} />
          {t('moreFromSite')}
        </a>
        <Button
          variant="danger"
          small
          icon={Trash}
          onClick={() => void deleteWithUndo(page.visits())}
        >
          {t('deletePage')}
        </Button>
      </div>
    </div>
  );
}

function StoredText({ page, terms }: Props): VNode {
  const text = useStored(
    async (store) => {
      const [stored] = await readTexts(store, [page.id]);
      return stored?.text || stored?.description || '';
    },
    [page.id],
    ({ blocks }) => blocks.includes(blockOf(page.id)),
  );
  if (text === undefined) return <p />;
  if (!text)
    return (
      <p class="muted">
        {t(page.visits().some(({ live }) => live) ? `noText_${page.level}` : 'noText_imported')}
      </p>
    );
  return (
    <div class="page-text" role="group" aria-label={t('storedText')} tabIndex={0} dir="auto">
      <Highlighted text={text} terms={terms} />
    </div>
  );
}

function Visits({ page }: { page: ListedPage }): VNode {
  const [shown, setShown] = useState(FIRST_VISITS);
  const visits = useMemo(page.visits, [page]);
  const devices = new Set(visits.map(({ device }) => device));
  return (
    <div class="page-visits small">
      <h3>{formatVisits(visits.length)}</h3>
      <ul>
        {visits.slice(0, shown).map((visit) => {
          const when = formatDateTime(visit.time);
          const notes = [
            devices.size > 1 && formatDevice(visit.device),
            visit.ms > 0 && formatSpent(visit.ms, visit.estimated),
            !visit.live && t('imported'),
          ];
          return (
            <li key={visit.time}>
              <span class="figures">{when}</span>
              <bdi class="truncate muted">{notes.filter(Boolean).join(' · ')}</bdi>
              <Button
                variant="quiet"
                small
                icon={Trash}
                label={t('deleteVisit', when)}
                onClick={() => void deleteWithUndo([visit])}
              />
            </li>
          );
        })}
      </ul>
      {visits.length > shown && (
        <Button variant="quiet" small onClick={() => setShown(shown + MORE_VISITS)}>
          {t('earlierVisits')}
        </Button>
      )}
    </div>
  );
}
