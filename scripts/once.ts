/** Puts off costly work until a row needs it, and keeps the result for the next row. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
