import type messages from '../../../assets/_locales/en/review.json';
import { strings } from '../../platform/strings';

export const t = strings<keyof typeof messages>('review');
