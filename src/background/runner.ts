import { restoreBackup, type PrepareTexts } from '../backup/restore';
import { purge } from '../deletion/purge';
import { deleteSelected } from '../deletion/selection';
import type { Runner } from '../jobs/stored-jobs';
import type { Store } from '../store/store';

/** Which feature does each kind of stored job. */
export const runnerFor =
  (store: Store, prepareTexts?: PrepareTexts): Runner =>
  (task, position, file = new Blob()) => {
    if (task.type === 'delete') return deleteSelected(store, task.target);
    if (task.type === 'purge') return purge(store, task.scope);
    return restoreBackup(store, file, task.adopt, position, prepareTexts);
  };
