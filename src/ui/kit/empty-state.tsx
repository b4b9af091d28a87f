import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import './empty-state.css';

interface Props {
  icon: LucideIcon;
  title: string;
  /** A sentence on why it is empty. */
  children?: ComponentChildren;
  actions?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, children, actions }: Props): VNode {
  return (
    <div class="empty-state">
      <span class="empty-state-icon">
        <Icon size={26} />
      </span>
      <h2>{title}</h2>
      {children && <p class="muted">{children}</p>}
      {actions && <div class="cluster">{actions}</div>}
    </div>
  );
}
