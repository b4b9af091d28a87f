import { edit } from '../history/store/edit';
import type { Store } from '../history/store/store';
import { after, type Undo } from './corrections';
import type { Labelling } from './label';

/** Gives the next labelling. It keeps what it leaves alone as the same objects, and sets no times. */
export type LabellingChange = (labelling: Labelling) => Labelling;

interface Item {
  id: string;
  at: number;
}

/** Applies a change. Its undo reverts what it touched, and leaves later changes to other things. */
export function changeLabelling(store: Store, change: LabellingChange): Promise<Undo> {
  return edit(store, async (e) => {
    const before = await e.meta('labelling');
    const next = change(before);
    e.putMeta('labelling', stamped(before, next));
    if (next.ownCategories !== before.ownCategories) e.putMeta('lessons', null);
    return async () => {
      await changeLabelling(store, (now) => ({
        ...now,
        rules: reverted(now.rules, before.rules, next.rules),
        ownCategories: reverted(now.ownCategories, before.ownCategories, next.ownCategories),
        edits: reverted(now.edits, before.edits, next.edits),
      }));
    };
  });
}

/** Dates what changed, and notes what went, for the sake of later merges. */
function stamped(before: Labelling, next: Labelling): Labelling {
  const old = new Set<Item>([...before.rules, ...before.ownCategories, ...before.edits]);
  const at = [...old, ...before.removed].reduce(
    (time, item) => Math.max(time, after(item)),
    after(),
  );
  const stamp = <T extends Item>(items: T[]): T[] =>
    items.map((item) => (old.has(item) ? item : { ...item, at }));
  const gone = (was: Item[], is: Item[]): Item[] => {
    const ids = new Set(is.map(({ id }) => id));
    return was.filter(({ id }) => !ids.has(id)).map(({ id }) => ({ id, at }));
  };
  const removed = [
    ...gone(before.rules, next.rules),
    ...gone(before.ownCategories, next.ownCategories),
  ];
  // An edit shares its id with its category, so it is emptied where the others are removed.
  const emptied = before.edits
    .filter((each) => !next.edits.some(({ id }) => id === each.id))
    .map(({ id }) => ({ id, at }));
  return {
    rules: stamp(next.rules),
    ownCategories: stamp(next.ownCategories),
    edits: [...stamp(next.edits), ...emptied],
    removed: [
      ...before.removed.filter((each) => !removed.some(({ id }) => id === each.id)),
      ...removed,
    ],
  };
}

function reverted<T extends Item>(now: T[], before: T[], next: T[]): T[] {
  if (before === next) return now;
  const [was, became] = [new Set(before), new Set(next)];
  const restored = before.filter((item) => !became.has(item));
  const touched = new Set(
    [...restored, ...next.filter((item) => !was.has(item))].map(({ id }) => id),
  );
  return [...now.filter(({ id }) => !touched.has(id)), ...restored];
}
