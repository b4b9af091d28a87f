import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { displayHost } from '../../../core/display-address';
import type { Labelling } from '../../../core/label';
import { hostAndParents } from '../../../core/sites';
import type { FacetCounts } from '../../../search/apply-filter';
import { siteFilterValue, type Facet, type Filter } from '../../../search/filter';
import { formatNumber } from '../../kit';
import { show } from '../address';
import { valueName } from '../filter-chips';
import { t } from '../strings';
import { choicesOf } from './choices';
import { Menu } from './menu';

const MOST_CHOICES = 40;

interface Props {
  facet: Exclude<Facet, 'category' | 'topic'>;
  filter: Filter;
  counts: FacetCounts;
  labelling: Labelling;
}

export function FacetMenu(props: Props): VNode {
  return (
    <Menu name={t(props.facet)} set={props.filter[props.facet].length > 0}>
      {() => <Choices {...props} />}
    </Menu>
  );
}

/** A site's filter includes its subdomains, so its count does too. */
function withSubdomains(counts: Map<string, number>): Map<string, number> {
  const sums = new Map(counts);
  for (const [site, pages] of counts) {
    for (const above of hostAndParents(site).slice(1)) {
      if (counts.has(above)) sums.set(above, (sums.get(above) ?? 0) + pages);
    }
  }
  return sums;
}

function Choices({ facet, filter, counts, labelling }: Props): VNode {
  const [typed, setTyped] = useState('');
  const part = typed.includes('.') ? siteFilterValue(typed.trim()) : typed.trim().toLowerCase();
  const all = [
    ...(facet === 'site' && !filter.exact ? withSubdomains(counts.site) : counts[facet]),
  ];
  const offered = all.filter(
    ([value]) =>
      [value, displayHost(value)].some((name) => name.includes(part)) ||
      filter[facet].includes(value),
  );
  const choices = choicesOf(filter, facet, offered, MOST_CHOICES);
  return (
    <>
      {facet === 'site' && (
        <input
          type="search"
          data-roves
          aria-label={t('findSite')}
          placeholder={t('findSite')}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      )}
      {choices.map(({ value, pages, chosen, toggled }) => (
        <label key={value} class="filter-choice">
          <input type="checkbox" data-roves checked={chosen} onChange={() => show(toggled)} />
          <bdi class="truncate">{valueName(labelling, facet, value)}</bdi>
          <span class="filter-count">{formatNumber(pages)}</span>
        </label>
      ))}
      {choices.length === 0 && <p class="filter-choice muted">{t('noChoices')}</p>}
    </>
  );
}
