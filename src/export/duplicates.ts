import type { Candidates } from './candidates';

const AUTHORITY = ['user', 'rule', 'learned', 'model'];

/** Of duplicates, the page with the most reliable label is kept; then one with text; then the oldest. */
function outranks(candidates: Candidates, one: number, other: number): boolean {
  const doubt = (row: number): number => AUTHORITY.indexOf(candidates.label(row).by);
  const hasText = (row: number): number => Math.sign(candidates.fingerprint(row, 'text'));
  return (doubt(other) - doubt(one) || hasText(one) - hasText(other) || other - one) > 0;
}

/** Maps each of the rows that shares its address or text with a better one to the row that it joins. */
export function findDuplicates(candidates: Candidates, rows: Int32Array): Map<number, number> {
  const joins = new Map<number, number>();
  const leaderOf = (row: number): number => {
    let leader = row;
    for (let next = joins.get(leader); next !== undefined; next = joins.get(leader)) leader = next;
    if (leader !== row) joins.set(row, leader);
    return leader;
  };

  for (const of of ['address', 'text'] as const) {
    const print = (row: number): number => candidates.fingerprint(row, of);
    // Sorting needs a fraction of the memory that a map of every fingerprint would.
    const sorted = rows.toSorted((a, b) => print(a) - print(b));
    sorted.forEach((row, index) => {
      const previous = sorted[index - 1];
      if (previous === undefined || print(row) === 0 || print(previous) !== print(row)) return;
      const [one, other] = [leaderOf(previous), leaderOf(row)];
      if (one === other) return;
      if (outranks(candidates, one, other)) joins.set(other, one);
      else joins.set(one, other);
    });
  }
  for (const duplicate of joins.keys()) leaderOf(duplicate);
  return joins;
}
