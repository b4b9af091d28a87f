import type { Labelling } from '../../labels/label';
import { labelResolver } from '../../labels/resolve';
import { BLOCK_SIZE, blockOf } from '../store/blocks';
import { orDefault } from '../store/meta';
import type { Change, Store } from '../store/store';
import { blockLister, type ListedPage } from './listed';

/** The whole history in memory, without text and vectors. A change makes a new one. */
export interface Catalogue {
  labelling: Labelling;
  /** Each block's pages, by their place in it. */
  blocks: ReadonlyMap<number, (ListedPage | undefined)[]>;
  /** Every page that has a visit. */
  pages: ListedPage[];
}

export function listedPage({ blocks }: Catalogue, id: number): ListedPage | undefined {
  return blocks.get(blockOf(id))?.[id % BLOCK_SIZE];
}

export async function loadCatalogue({ db }: Store): Promise<Catalogue> {
  const tx = db.transaction(['meta', 'pageBlocks', 'visitBlocks']);
  const [stored, pageBlocks, visitBlocks] = await Promise.all([
    tx.objectStore('meta').get('labelling'),
    tx.objectStore('pageBlocks').getAll(),
    tx.objectStore('visitBlocks').getAll(),
  ]);
  const labelling = orDefault('labelling', stored);
  const list = blockLister(labelResolver(labelling));
  const visits = new Map(visitBlocks.map((block) => [blockOf(block.visits.page[0]!), block]));
  const blocks = pageBlocks.map((pages) => {
    const block = blockOf(pages.id[0]!);
    return [block, list(pages, visits.get(block))] as const;
  });
  return catalogueOf(labelling, new Map(blocks));
}

export const changesCatalogue = (change: Pick<Change, 'blocks' | 'meta'>): boolean =>
  change.blocks.length > 0 || change.meta.includes('labelling');

/** The catalogue after an edit. Only the blocks that it touched are read. */
export async function patchCatalogue(
  store: Store,
  catalogue: Catalogue,
  change: Pick<Change, 'blocks' | 'meta'>,
): Promise<Catalogue> {
  if (change.meta.includes('labelling')) return loadCatalogue(store);
  const list = blockLister(labelResolver(catalogue.labelling));
  const blocks = new Map(catalogue.blocks);
  const tx = store.db.transaction(['pageBlocks', 'visitBlocks']);
  await Promise.all(
    [...new Set(change.blocks)].map(async (block) => {
      const [pages, visits] = await Promise.all([
        tx.objectStore('pageBlocks').get(block),
        tx.objectStore('visitBlocks').get(block),
      ]);
      if (pages) blocks.set(block, list(pages, visits));
      else blocks.delete(block);
    }),
  );
  return catalogueOf(catalogue.labelling, blocks);
}

function catalogueOf(labelling: Labelling, blocks: Catalogue['blocks']): Catalogue {
  const pages: ListedPage[] = [];
  for (const block of blocks.values()) {
    for (const page of block) if (page?.visits.length) pages.push(page);
  }
  return { labelling, blocks, pages };
}
