import type messages from '../../../assets/_locales/en/kit.json';
import { strings } from '../../platform/strings';

export const t = strings<keyof typeof messages>('kit');
