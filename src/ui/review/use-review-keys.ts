import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isTyping } from '../kit';

/**
 * The shortcuts hold for as long as the category field is empty. Any letter goes to that field,
 * wherever the focus was.
 */
export function useReviewKeys(
  field: RefObject<HTMLInputElement | null>,
  shortcuts: Record<string, (() => void) | undefined>,
): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, target } = event;
      if (event.defaultPrevented || event.isComposing || event.altKey) return;
      if (field.current?.value || (isTyping(event) && target !== field.current)) return;
      if (key === 'Enter' && target instanceof Element && target.matches('a, button')) return;
      const command = event.ctrlKey || event.metaKey;
      const shortcut = shortcuts[command ? `Control+${key}` : key];
      if (shortcut) {
        event.preventDefault();
        // A key that is held down must not confirm pages that nobody saw.
        if (!event.repeat) shortcut();
      } else if (!command && /^\p{L}$/u.test(key)) field.current?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
