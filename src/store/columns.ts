// Two encodings for a column of values. The browser loads a typed array in one copy, where an array
// of strings costs time and memory for each.

/** For few different values. */
export interface CodedColumn<T> {
  values: T[];
  /** Each row's place in `values`. Missing where all rows have the first. */
  codes?: Uint8Array | Uint32Array;
}

export function encodeValues<T>(rows: T[]): CodedColumn<T> {
  const codeOf = new Map<T, number>();
  const codes = rows.map((value) => codeOf.get(value) ?? codeOf.set(value, codeOf.size).size - 1);
  const values = [...codeOf.keys()];
  if (values.length <= 1) return { values };
  return { values, codes: values.length <= 256 ? new Uint8Array(codes) : new Uint32Array(codes) };
}

export const codeAt = ({ codes }: CodedColumn<unknown>, row: number): number => codes?.[row] ?? 0;
export const valueAt = <T>(column: CodedColumn<T>, row: number): T =>
  column.values[codeAt(column, row)]!;

/** For strings that mostly differ: one after another, in UTF-8. */
export interface TextColumn {
  bytes: Uint8Array;
  ends: Uint32Array;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
const MOST_BYTES_A_CHARACTER = 3;

export function encodeTexts(rows: string[]): TextColumn {
  const whole = rows.join('');
  const bytes = new Uint8Array(whole.length * MOST_BYTES_A_CHARACTER);
  let end = 0;
  // In ASCII, one call is quicker than one for each row.
  const isAscii = encoder.encodeInto(whole, bytes).written === whole.length;
  const ends = rows.map(
    (text) =>
      (end += isAscii ? text.length : encoder.encodeInto(text, bytes.subarray(end)).written),
  );
  return { bytes: bytes.slice(0, end), ends: new Uint32Array(ends) };
}

export const textAt = ({ bytes, ends }: TextColumn, row: number): string =>
  decoder.decode(bytes.subarray(row > 0 ? ends[row - 1] : 0, ends[row]));

/** All rows. */
export function decodeTexts(column: TextColumn): string[] {
  const { bytes, ends } = column;
  const whole = decoder.decode(bytes);
  // In ASCII, a byte's place is its character's, and one call is quicker than one for each row.
  if (whole.length !== bytes.length) return Array.from(ends, (_, row) => textAt(column, row));
  return Array.from(ends, (end, row) => whole.slice(row > 0 ? ends[row - 1] : 0, end));
}
