import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../kit';
import { rove } from '../roving';

interface Props {
  name: string;
  /** Its part of the filter is set. */
  set: boolean;
  children: (close: () => void) => ComponentChildren;
}

export function Menu({ name, set, children }: Props): VNode {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    menu.current?.querySelector('button')?.focus();
  };

  useLayoutEffect(() => {
    if (!open) return;
    const listening = new AbortController();
    const leave = (event: Event): void =>
      setOpen(event.composedPath().some((node) => node === menu.current));
    for (const type of ['pointerdown', 'focusin'])
      document.addEventListener(type, leave, { signal: listening.signal });
    menu.current?.querySelector<HTMLElement>('[data-roves]')?.focus();
    return () => listening.abort();
  }, [open]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') rove(event);
  };
  return (
    <div ref={menu} class="filter-menu" onKeyDown={onKeyDown}>
      <Button class={set ? 'set' : ''} aria-expanded={open} onClick={() => setOpen(!open)}>
        {name}
        <ChevronDown size={14} />
      </Button>
      {open && (
        <div class="filter-panel" role="group" aria-label={name}>
          {children(close)}
        </div>
      )}
    </div>
  );
}
