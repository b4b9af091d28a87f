import type { VNode } from 'preact';
import './progress.css';

interface Props {
  label: string;
  /** Left out while the size of the job is unknown. */
  value?: number;
  max?: number;
  /** Shown opposite the label: "1,200 of 5,000". */
  detail?: string;
}

export function Progress({ label, value, max = 1, detail }: Props): VNode {
  return (
    <div class="progress">
      <span>{label}</span>
      <span class="muted figures">{detail}</span>
      {value === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={value} max={max || 1} />
      )}
    </div>
  );
}
