import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import {
  changesCatalogue,
  loadCatalogue,
  loadNewest,
  patchCatalogue,
  type Catalogue,
} from '../../history/find/catalogue';
import { loadVectors, patchVectors } from '../../history/find/meaning';
import { historyStore } from '../../platform/history-store';
import { liveCopy } from './live-copy';

export const useCatalogue = liveCopy({
  load: loadCatalogue,
  patch: patchCatalogue,
  matters: changesCatalogue,
});

/** The catalogue and, until that has loaded, its newest part, if the view as it opens `canUse` that. */
export function useNewestFirst(canUse: boolean): Catalogue | undefined {
  const [newest, setNewest] = useState<Catalogue>();
  const [wanted, setWanted] = useState(!canUse);
  const whole = useCatalogue(wanted);
  useLayoutEffect(() => {
    if (whole || wanted) return;
    // Loading the whole of it reports any fault.
    const loading = historyStore()
      .then(loadNewest)
      .catch(() => null);
    void loading.then((part) => (part ? setNewest(part) : setWanted(true)));
  }, []);
  // This runs once the part is painted, which loading the rest would hold up.
  useEffect(() => void (newest && setWanted(true)), [newest]);
  return whole ?? newest;
}

export const useVectors = liveCopy({
  load: loadVectors,
  patch: (store, vectors, { blocks }) => patchVectors(store, vectors, blocks),
  matters: ({ blocks }) => blocks.length > 0,
});
