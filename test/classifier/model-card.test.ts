import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HAS_DATA } from '../../scripts/data/datasets';
import { domainNames } from '../../scripts/data/domain-names';
import { devSets } from '../../scripts/evaluation/dev-sets';
import { mean } from '../../scripts/evaluation/figures';
import { headlineFigures, outcomesOf } from '../../scripts/evaluation/measure';
import { loadModel } from '../../src/classifier/model';
import { readModelFile } from '../../src/cli/model-files';

/** A row of the card's first table: a figure's name, and its value. */
const STATED = /^\|.*\| `(\w+)` +\| +(0\.\d+) \|/gm;
const ROUNDING = 0.0005;

test.runIf(HAS_DATA)('the model is as good as its card says', { timeout: 600_000 }, async () => {
  const model = await loadModel(readModelFile);
  const figures = headlineFigures(outcomesOf(model, devSets()));
  const stated = [...readFileSync('docs/model.md', 'utf8').matchAll(STATED)];
  expect(stated.length).toBeGreaterThan(7);
  for (const [, name, value] of stated) {
    const lead = (figures[name] - Number(value)) * (/error/i.test(name) ? -1 : 1);
    expect.soft(lead, name).toBeGreaterThanOrEqual(-ROUNDING);
  }
  const isSplitRight = (words) => model.segmenter.split(words.join('')).join() === words.join();
  expect(mean(domainNames('test'), isSplitRight)).toBeGreaterThan(0.8);
});
