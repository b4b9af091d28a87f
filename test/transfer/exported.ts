import { parseFilter } from '../../src/history/find/filter';
import type { Store } from '../../src/history/store/store';
import { dataset } from '../../src/transfer/export/dataset';
import { DEFAULT_OPTIONS, type ExportOptions } from '../../src/transfer/export/options';
import { planExport, type Plan } from '../../src/transfer/export/plan';
import { select } from '../../src/transfer/export/selection';
import { surveyPages } from '../../src/transfer/export/survey';
import { blobOf } from './histories';

export async function planOf(
  store: Store,
  options: Partial<ExportOptions> = {},
  query = '',
): Promise<Plan> {
  const survey = await surveyPages(store, await select(store, parseFilter(query)));
  return planExport(survey, { ...DEFAULT_OPTIONS, ...options });
}

export async function exported(...given: Parameters<typeof planOf>): Promise<Buffer> {
  return Buffer.from(await (await blobOf(dataset(await planOf(...given)))).arrayBuffer());
}

export const parseLines = (text: string | Buffer) =>
  String(text)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const rowsOf = async (...given: Parameters<typeof planOf>) =>
  parseLines(await exported(...given));
