import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import '../../harness/web-locks';
import { plainPage } from '../../src/core/page-text';
import { claim } from '../../src/jobs/scheduler';
import { startHost } from '../../src/platform/worker-client';

let workers;
let loadError;

/** Answers with the page's title, unless the title or Readability’s input names a way to fail. */
class ScriptedWorker {
  constructor() {
    workers.push(this);
  }
  terminate() {
    this.terminated = true;
  }
  postMessage({ name, request }) {
    const answer = (data) => setTimeout(() => this.onmessage({ data }), 1);
    if (name === 'load') return answer(loadError ? { error: loadError } : { reply: undefined });
    const faults = request.map(({ readabilityInput, page }) => readabilityInput ?? page.title);
    if (faults.includes('throws')) answer({ error: 'Out of bounds' });
    else if (faults.includes('crashes')) this.onerror({ message: 'Out of memory' });
    else if (!faults.includes('hangs'))
      answer({ reply: request.map(({ page }) => ({ text: page.title })) });
  }
}

const job = (title, readabilityInput = null) => ({
  page: plainPage('https://a.example/', title),
  readabilityInput,
});

async function finished(promise) {
  await Promise.allSettled([promise, vi.runAllTimersAsync()]);
  return promise;
}

beforeEach(() => {
  [workers, loadError] = [[], null];
  vi.useFakeTimers().stubGlobal('Worker', ScriptedWorker);
});
afterEach(() => vi.useRealTimers().unstubAllGlobals());

test.each([
  ['throws', 'Out of bounds'],
  ['crashes', 'Out of memory'],
  ['hangs', 'No answer in 20 s'],
])('a page that %s fails alone, and the next gets a new worker', async (fault, error) => {
  const results = await finished(startHost().classify({ jobs: [job('a'), job(fault), job('b')] }));
  expect(results).toEqual([{ text: 'a' }, { error }, { text: 'b' }]);
  expect(workers.map(({ terminated }) => !!terminated)).toEqual([true, true, false]);
});

test('a page that hangs Readability is classified without it', async () => {
  const results = await finished(startHost().classify({ jobs: [job('a', 'hangs')] }));
  expect(results).toEqual([{ text: 'a' }]);
});

test('weights that will not load give the reason, and are tried again', async () => {
  const host = startHost();
  loadError = 'text.bin is damaged';
  await expect(finished(host.classify({ jobs: [job('a')] }))).rejects.toThrow(
    'The model could not be loaded: text.bin is damaged',
  );
  loadError = null;
  expect(await finished(host.classify({ jobs: [job('a')] }))).toEqual([{ text: 'a' }]);
});

test('a live page does not wait for a batch that came first', async () => {
  const host = startHost();
  const batch = host.classify({ jobs: Array(50).fill(job('imported')) });
  const live = host.classify({ jobs: [job('live')] });
  expect(await finished(Promise.race([batch, live]))).toEqual([{ text: 'live' }]);
});

test('a batch rests while a page is loading', async () => {
  const [host, release] = [startHost(), claim('live')];
  const done = vi.fn();
  const batch = host.classify({ jobs: [job('a'), job('b')] }).then(done);
  await finished(host.classify({ jobs: [job('live')] }));
  expect(done).not.toHaveBeenCalled();
  release();
  await finished(batch);
  expect(done).toHaveBeenCalledWith([{ text: 'a' }, { text: 'b' }]);
});
