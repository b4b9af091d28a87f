import type { VNode } from 'preact';
import type { Labelling } from '../../../core/label';
import type { Filter } from '../../../search/filter';
import type { SearchResult } from '../../../search/find';
import { addressOf, go, goWhileTyping } from '../address';
import { DatesMenu } from './dates-menu';
import { FacetMenu } from './facet-menu';
import { SearchBox } from './search-box';
import { StarredToggle } from './starred-toggle';
import './filters.css';

interface Props {
  filter: Filter;
  found: SearchResult;
  labelling: Labelling;
}

export const focusSearch = (): void => {
  const input = document.querySelector<HTMLInputElement>('.filter-search input');
  input?.focus();
  input?.select();
};

export function FilterBar({ filter, found, labelling }: Props): VNode {
  // A search makes one entry in the tab's history, not one for each keystroke.
  const search = (q: string): void =>
    (filter.q && q ? goWhileTyping : go)(addressOf({ ...filter, q }));
  return (
    <div class="filter-bar" role="search">
      <SearchBox query={filter.q} historyIndex={found.historyIndex} onChange={search} />
      <div class="filter-menus">
        <DatesMenu filter={filter} found={found} />
        {(['site', 'kind', 'language', 'device'] as const).map((facet) => (
          <FacetMenu
            key={facet}
            facet={facet}
            filter={filter}
            counts={found.counts}
            labelling={labelling}
          />
        ))}
        <StarredToggle filter={filter} />
      </div>
    </div>
  );
}
