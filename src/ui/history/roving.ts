/** Arrow keys move between a group's `[data-roves]` items, which lie in rows of `columns`. */
export function rove(event: KeyboardEvent, columns = 1): void {
  const steps: Record<string, number> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  };
  const step = steps[event.key];
  if (!step || event.altKey || event.metaKey || !(event.currentTarget instanceof Element)) return;
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-roves]')];
  const at = items.findIndex((item) => item === event.target);
  if (at < 0) return;
  event.preventDefault();
  items[at + step]?.focus();
}
