import type { StoredText, Visit } from '../src/core/records';
import type { Store } from '../src/store/store';
import { textOf } from '../src/store/text-rows';
import { textsIn } from '../src/store/text-runs';
import { unpackVisit, visitsIn } from '../src/store/visit-packs';

type Opened = Pick<Store, 'db'>;

/** All that are on disk, whether or not they have a page. */
export async function storedTexts({ db }: Opened): Promise<StoredText[]> {
  const tx = db.transaction(['texts', 'textRuns']);
  const [rows, runs] = await Promise.all([
    tx.objectStore('texts').getAll(),
    tx.objectStore('textRuns').getAll(),
  ]);
  return [...rows, ...runs.flatMap(textsIn)].map(textOf).sort((a, b) => a.page - b.page);
}

/** All that are on disk, by page and time. */
export async function storedVisits({ db }: Opened): Promise<Visit[]> {
  const tx = db.transaction(['visits', 'visitPacks']);
  const [rows, packs] = await Promise.all([
    tx.objectStore('visits').getAll(),
    tx.objectStore('visitPacks').getAll(),
  ]);
  const packed = packs.flatMap((pack) => visitsIn(pack)).map(unpackVisit);
  return [...rows, ...packed].sort((a, b) => a.page - b.page || a.time - b.time);
}

/** All that is in every store, as one JSON text in which no word is hidden by its encoding. */
export async function storedContents({ db }: Opened): Promise<string> {
  const stores = await Promise.all(
    [...db.objectStoreNames].map((name) =>
      name === 'texts'
        ? storedTexts({ db })
        : name === 'textRuns'
          ? db.getAllKeys(name)
          : db.getAll(name),
    ),
  );
  return JSON.stringify(stores, (_, value: unknown) => {
    if (value instanceof Uint8Array) return new TextDecoder().decode(value);
    return value instanceof Int8Array ? { ...value.filter(Boolean) } : value;
  });
}
