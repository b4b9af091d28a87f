import type { VNode } from 'preact';
import { connect } from '../../platform/messages';
import { countVisits } from '../../store/read-visits';
import { countRows } from '../../store/reads';
import type { Store } from '../../store/store';
import { formatBytes, formatNumber, useStored } from '../kit';
import { Section } from './section';
import { t } from './strings';

/** Counting is slow on a long history, and an import announces several edits a second. */
const THROTTLE_MS = 1_000;

async function measure(
  store: Store,
): Promise<Record<'used' | 'pages' | 'visits' | 'queue', string>> {
  const [{ usage = 0 }, pages, visits, { queue }] = await Promise.all([
    navigator.storage.estimate(),
    countRows(store, 'pages'),
    countVisits(store),
    connect('fromUi').health(),
  ]);
  return {
    used: formatBytes(usage),
    pages: formatNumber(pages),
    visits: formatNumber(visits),
    queue: formatNumber(queue),
  };
}

let throttle = Promise.resolve();

async function measureThrottled(store: Store): ReturnType<typeof measure> {
  await throttle;
  const figures = await measure(store);
  throttle = new Promise((resolve) => setTimeout(resolve, THROTTLE_MS));
  return figures;
}

export function StorageSection(): VNode {
  const figures = useStored(measureThrottled);
  return (
    <Section id="storage" title={t('storage')} intro={t('storageIntro')}>
      <dl class="settings-figures">
        {(['used', 'pages', 'visits', 'queue'] as const).map((name) => (
          <div key={name}>
            <dt class="muted small">{t(name)}</dt>
            <dd class="figures">{figures?.[name] ?? '…'}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
