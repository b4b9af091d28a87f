import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A figure for each column. A list holds one for each seed or fold. */
export type Row = Record<string, number | number[]>;

/** How to measure each row of a table. */
export type Table = Record<string, () => Row>;

/** A paper's tables, by the names that mark their places in docs/papers.md. */
export type Tables = Record<string, Table>;

const pathOf = (name: string): string => join(import.meta.dirname, 'measured', `${name}.json`);

export function readResult<Result = Record<string, Row>>(name: string): Result | undefined {
  if (!existsSync(pathOf(name))) return undefined;
  return JSON.parse(readFileSync(pathOf(name), 'utf8')) as Result;
}

export function writeResult(name: string, result: unknown): void {
  const short = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(5)) : value;
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  writeFileSync(pathOf(name), `${JSON.stringify(result, short)}\n`);
}

/** Saves a row as soon as it is measured, so that a run that is stopped loses only one. */
export function measureRow(name: string, table: Table, title: string): Row {
  const row = table[title]!();
  const saved = { ...readResult(name), [title]: row };
  writeResult(name, Object.fromEntries(Object.keys(table).map((each) => [each, saved[each]])));
  return row;
}
