import { Download, SearchX } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Labelling } from '../../core/label';
import { dataset } from '../../export/dataset';
import { FORMATS, type FormatId } from '../../export/formats';
import { DEFAULT_OPTIONS, SENSITIVE, type ExportOptions, type Guarded } from '../../export/options';
import { planExport } from '../../export/plan';
import type { Job } from '../../jobs/progress';
import { saveFile } from '../../platform/save-file';
import { isFiltered, type Filter } from '../../search/filter';
import { FilterChips } from '../history/filter-chips';
import {
  Button,
  EmptyState,
  formatBytes,
  formatPercent,
  formatReason,
  Progress,
  useMeta,
} from '../kit';
import { Preview } from './preview';
import { ResearchOptions } from './research-options';
import { SafeToShare } from './safe-to-share';
import { t } from './strings';
import { EmptySplits, formatRows, Summary } from './summary';
import { useJob } from './use-job';
import { useRevision, useSurvey } from './use-survey';
import './export.css';

export function ExportView({ filter }: { filter: Filter }): VNode {
  const [labelling, revision] = [useMeta('labelling'), useRevision()];
  return (
    <div class="column stack">
      <h1>{t('title')}</h1>
      {labelling && isFiltered(filter) && <FilterChips filter={filter} labelling={labelling} />}
      {labelling && revision && (
        <Exporter filter={filter} labelling={labelling} revision={revision} />
      )}
    </div>
  );
}

interface Props {
  filter: Filter;
  labelling: Labelling;
  revision: number;
}

function Exporter({ filter, labelling, revision }: Props): VNode {
  const { survey, first, whenReady, share, error, refresh } = useSurvey(filter, revision);
  const [chosen, setChosen] = useState(DEFAULT_OPTIONS);
  /** The guarded groups that the user ticked. They hold for one export. */
  const [ticked, setTicked] = useState<Guarded[] | null>(null);
  const options = useMemo(() => {
    // Filtering by a sensitive category includes it in the export.
    const included = ticked ?? SENSITIVE.filter((id) => filter.category.includes(id));
    return { ...chosen, included };
  }, [chosen, ticked, filter]);
  const change = ({ included, ...changes }: Partial<ExportOptions>): void =>
    included ? setTicked(included) : setChosen((now) => ({ ...now, ...changes }));
  const plan = useMemo(() => survey && planExport(survey, options), [survey, options]);
  const previewed = useMemo(
    () => plan ?? (first && planExport(first, options)),
    [plan, first, options],
  );
  const { run, busy, status } = useJob();

  const write = async (format: FormatId, job: Job): Promise<string> => {
    const final = planExport(await whenReady(), { ...options, format });
    if (final.pages.length === 0) throw new Error(t('allLeftOut'));
    const file = dataset(final, job);
    const size = await saveFile(file, job);
    setTicked(null);
    return t(`done_${options.rows}`, file.written.balance.rows, file.name, formatBytes(size));
  };
  const start = (format: FormatId): void =>
    run({
      label: t('exporting'),
      work: (job) => write(format, job),
      cancelled: t('cancelled'),
      failed: (reason) => t('failed', formatReason(reason)),
    });

  if (survey?.candidates.length === 0) {
    const filtered = isFiltered(filter);
    return (
      <>
        {status}
        <EmptyState icon={filtered ? SearchX : Download} title={t('empty')}>
          {t(filtered ? 'emptyFilter' : 'emptyHistory')}
        </EmptyState>
      </>
    );
  }

  const offered: FormatId[] = options.format === 'jsonl' ? ['jsonl', 'csv'] : [options.format];
  return (
    <>
      <section class="card stack" aria-label={t('title')}>
        <div class="export-head">
          <Summary plan={plan} options={options} />
          <div class="cluster">
            {offered.map((format, index) => (
              <Button
                key={format}
                variant={index === 0 ? 'primary' : 'plain'}
                icon={Download}
                disabled={busy || plan?.pages.length === 0}
                onClick={() => start(format)}
              >
                {t(options.zip ? 'exportZip' : 'exportAs', FORMATS[format].name)}
                {plan && (
                  <span class="export-count figures">{formatRows(plan.balance.rows, options)}</span>
                )}
              </Button>
            ))}
          </div>
        </div>
        {plan && options.zip && <EmptySplits plan={plan} />}
        {!survey && !error && (
          <Progress label={t('reading')} value={share} detail={formatPercent(share)} />
        )}
        {error !== undefined && (
          <p class="notice danger" role="alert">
            {t('unread', formatReason(error))}
          </p>
        )}
        {refresh && !busy && (
          <p class="cluster muted small">
            {t('changed')}
            <Button small onClick={refresh}>
              {t('refresh')}
            </Button>
          </p>
        )}
        {status}
      </section>
      <SafeToShare plan={plan} options={options} labelling={labelling} onChange={change} />
      <ResearchOptions options={options} onChange={change} />
      {previewed && previewed.pages.length > 0 && (
        <Preview plan={previewed} isWhole={previewed === plan} />
      )}
    </>
  );
}
