/** A key pressed in a text field or a select is not a shortcut. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const fields = 'textarea, select, input:not([type=checkbox], [type=radio])';
  return target instanceof Element && target.matches(fields);
}
