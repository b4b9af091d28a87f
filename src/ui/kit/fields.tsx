import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import './fields.css';

interface FieldProps {
  label: string;
  hint?: ComponentChildren;
  error?: string | null;
  /** One input, select or textarea. */
  children: ComponentChildren;
}

export function Field({ label, hint, error, children }: FieldProps): VNode {
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p class="muted small">{hint}</p>}
      {error && (
        <p class="field-error small" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

interface SwitchProps {
  label: string;
  hint?: ComponentChildren;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps): VNode {
  const id = useId();
  return (
    <div class="switch">
      <div>
        <label for={id}>{label}</label>
        {hint && (
          <p id={`${id}-hint`} class="muted small">
            {hint}
          </p>
        )}
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={checked}
        disabled={disabled}
        aria-describedby={hint ? `${id}-hint` : undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </div>
  );
}

interface SelectProps<Value extends string> {
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  /** Its name, where no Field gives it one. */
  label?: string;
  disabled?: boolean;
}

export function Select<Value extends string>({
  value,
  options,
  onChange,
  label,
  disabled,
}: SelectProps<Value>): VNode {
  return (
    <select
      value={value}
      aria-label={label}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
