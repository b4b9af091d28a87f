import type { VNode } from 'preact';
import type { DeletionTarget } from '../../core/jobs';
import { countSelected, hasTimeSpent } from '../../deletion/selection';
import { startJob } from '../../jobs/stored-jobs';
import { historyStore } from '../../platform/history-store';
import { deleteEverything } from '../../store/open';
import { countVisits } from '../../store/read-visits';
import { countRows, readPendingImportKeys } from '../../store/reads';
import type { Store } from '../../store/store';
import { toast, useStored } from '../kit';
import { ConfirmDeletion, type Question } from './confirm-deletion';
import { t } from './strings';

export interface Deletion {
  /** Null for everything. A period that runs up to now ends as it is confirmed. */
  target: (() => DeletionTarget) | null;
  name: string;
}

type Wording = Pick<Question, 'title' | 'text'>;

/** Null where nothing would be deleted. */
export async function questionFor(
  store: Store,
  { target, name }: Deletion,
): Promise<Wording | null> {
  const selected = target?.();
  if (!selected) {
    return {
      title: t('everythingQuestion'),
      text: t('everythingText', await countVisits(store)),
    };
  }
  const visits = await countSelected(store, selected);
  if (visits > 0) return { title: t('deleteQuestion', visits), text: t('deleteText', name) };
  if (selected.by === 'period' && (await hasTimeSpent(store, selected))) {
    return { title: t('deleteTimeQuestion'), text: t('deleteTimeText', name) };
  }
  const queued =
    (await countRows(store, 'pendingVisits')) + (await readPendingImportKeys(store, 1)).length;
  // What is queued has no category yet.
  if (queued === 0 || selected.by === 'category') return null;
  return { title: t('deleteWaitingQuestion'), text: t('deleteText', name) };
}

interface Props extends Deletion {
  first: Wording;
  onClose: () => void;
}

/** Its count follows the history for as long as it is open. */
export function DeleteDialog({ first, onClose, ...deletion }: Props): VNode {
  const current = useStored((store) => questionFor(store, deletion));
  const confirm = async (): Promise<void> => {
    const [target, store] = [deletion.target?.(), await historyStore()];
    if (target) return void (await startJob(store, { type: 'delete', target }));
    await deleteEverything(store);
    toast(t('deletedEverything'));
  };
  return <ConfirmDeletion {...(current ?? first)} confirm={confirm} onClose={onClose} />;
}
