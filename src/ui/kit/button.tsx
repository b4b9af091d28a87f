import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, VNode } from 'preact';
import { memoized } from '../../core/memoized';
import './button.css';

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'class' | 'icon'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  class?: string;
}

/** Preact does not draw the same node again. */
const iconOf = memoized((Icon: LucideIcon) => <Icon size={16} />);

export function Button({
  variant = 'plain',
  small,
  icon,
  label,
  class: extra,
  children,
  ...rest
}: Props): VNode {
  const classes = ['button', variant, small && 'compact', !children && 'icon-only', extra];
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      {...rest}
    >
      {icon && iconOf(icon)}
      {children}
    </button>
  );
}
