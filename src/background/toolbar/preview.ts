// Readability and storing a page take far longer than classifying it, so its badge goes first.
import type { PageText } from '../../core/page-text';
import type { Classification } from '../../core/verdict';
import { factsOf } from '../../labels/resolve';
import { preparePreview } from '../../recording/record';
import { checkedStore } from '../checked-store';
import { updateTabState } from '../tabs/tab-states';
import { statusReader } from './tab-status';
import { updateAtOnce, type KnownTab } from './toolbar';

type ShowPreview = (tab: KnownTab, view: string, classification: Classification) => Promise<void>;

/** Reads all that the badge needs. Later, these reads would wait behind the visit's writes. */
export async function prepareBadge(page: PageText): Promise<ShowPreview> {
  const store = await checkedStore();
  const [previewOf, reader] = await Promise.all([
    preparePreview(store, page, Date.now()),
    statusReader(),
  ]);
  return async (tab, view, classification) => {
    const previewed = previewOf(classification);
    const preview = previewed ? factsOf(previewed) : undefined;
    const state = await updateTabState(tab.id, (before) =>
      preview && before.view === view && before.page === undefined
        ? { ...before, preview }
        : before,
    );
    if (preview && state.preview === preview) void updateAtOnce(tab, reader);
  };
}
