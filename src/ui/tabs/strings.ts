import type messages from '../../../assets/_locales/en/tabs.json';
import { strings } from '../../platform/strings';

export const t = strings<keyof typeof messages>('tabs');
