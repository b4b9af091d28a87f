import type { ComponentChildren, VNode } from 'preact';
import './check.css';

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  hint?: ComponentChildren;
  children: ComponentChildren;
}

export function Check({ checked, onChange, hint, children }: Props): VNode {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
      {hint && <span class="muted small">{hint}</span>}
    </label>
  );
}
