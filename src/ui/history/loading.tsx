import type { VNode } from 'preact';
import { Progress } from '../kit';
import { t } from './strings';
import './loading.css';

export function Loading({ label = t('loading') }: { label?: string }): VNode {
  return (
    <div class="loading muted">
      <Progress label={label} />
    </div>
  );
}
