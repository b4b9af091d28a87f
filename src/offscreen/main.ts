import { listen } from '../platform/messages';
import { addressOfStaged } from '../platform/save-file';
import { startHost } from './host';

listen('toHost', startHost());
listen('toOffscreen', { addressOfStaged });
