import { listen } from '../platform/messages';
import { startHost } from './host';

listen('toHost', startHost());
