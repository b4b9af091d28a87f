import { changesCatalogue, loadCatalogue, patchCatalogue } from '../../history/find/catalogue';
import { loadVectors, patchVectors } from '../../history/find/meaning';
import { liveCopy } from './live-copy';

export const useCatalogue = liveCopy({
  load: loadCatalogue,
  patch: patchCatalogue,
  matters: changesCatalogue,
});

export const useVectors = liveCopy({
  load: loadVectors,
  patch: (store, vectors, { blocks }) => patchVectors(store, vectors, blocks),
  matters: ({ blocks }) => blocks.length > 0,
});
