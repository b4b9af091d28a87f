import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, VNode } from 'preact';
import './button.css';

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'class' | 'icon'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  class?: string;
}

export function Button({
  variant = 'plain',
  small,
  icon: Icon,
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
      {Icon && <Icon size={16} />}
      {children}
    </button>
  );
}
