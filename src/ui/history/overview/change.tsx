import { MoveRight, TrendingDown, TrendingUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatChange } from '../../kit';
import { t } from '../strings';

/** In one colour, since more time on a subject is neither good nor bad. */
export function Change({ now, before }: { now: number; before: number }): VNode {
  if (before === 0) return <span class="overview-change">{now > 0 && t('noneBefore')}</span>;
  const change = now / before - 1;
  const Icon = Math.abs(change) < 0.005 ? MoveRight : change > 0 ? TrendingUp : TrendingDown;
  return (
    <span class="overview-change">
      <Icon size={14} />
      {formatChange(change)}
    </span>
  );
}
