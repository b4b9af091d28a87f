import { reasonOf } from '../core/errors';
import { waitForTurn } from '../jobs/scheduler';
import type { HostJob, HostResult, ModelHost } from './protocol';
import { startTextWorker } from './text-worker';
import type { WorkerAnswer, WorkerCall, WorkerCalls } from './worker-protocol';

/** Far more than a page takes, even on a busy machine with WebAssembly off. */
export const PAGE_TIMEOUT_MS = 20_000;
export const LOAD_TIMEOUT_MS = 60_000;
/** A message costs as much as a page's label, so pages share one. Few, or a live page would wait. */
const PAGES_A_TURN = 32;

type Request<Name extends keyof WorkerCalls> = Parameters<WorkerCalls[Name]>[0];
type Reply<Name extends keyof WorkerCalls> = Awaited<ReturnType<WorkerCalls[Name]>>;

/**
 * Runs Readability and the classifier in a Worker, which can be ended when a page hangs it. On the
 * host's own thread they would freeze the popup and every other page of the extension.
 */
export function startHost(): ModelHost {
  let worker: Worker | null = null;
  let queue: Promise<unknown> = Promise.resolve();

  /** A live page need not wait for a whole batch of imports, which takes many turns. */
  function inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = queue.then(task);
    queue = result.catch(() => undefined);
    return result;
  }

  async function call<Name extends keyof WorkerCalls>(
    name: Name,
    request: Request<Name>,
  ): Promise<Reply<Name>> {
    const asked = (worker ??= new Worker('/worker.js', { type: 'module' }));
    const timeout = name === 'load' ? LOAD_TIMEOUT_MS : PAGE_TIMEOUT_MS;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = await new Promise<WorkerAnswer>((resolve) => {
      timer = setTimeout(() => resolve({ error: `No answer in ${timeout / 1000} s` }), timeout);
      asked.onmessage = ({ data }: MessageEvent<WorkerAnswer>) => resolve(data);
      asked.onerror = ({ message }) => resolve({ error: message || 'The worker stopped' });
      asked.postMessage({ name, request } satisfies WorkerCall);
    });
    clearTimeout(timer);
    if ('reply' in answer) return answer.reply as Reply<Name>;
    // After a fault, WebAssembly's memory is in an unknown state.
    asked.terminate();
    worker = null;
    throw new Error(answer.error);
  }

  async function load(): Promise<void> {
    if (worker) return;
    await call('load', null).catch((error: unknown) => {
      throw new Error(`The model could not be loaded: ${reasonOf(error)}`);
    });
  }

  async function classify(jobs: HostJob[]): Promise<HostResult[]> {
    await load();
    try {
      return await call('classify', jobs);
    } catch (error) {
      const [job] = jobs;
      if (job && jobs.length === 1) {
        // The fault may be Readability's, and the page can do without it.
        return job.readabilityInput
          ? classify([{ ...job, readabilityInput: null }])
          : [{ error: reasonOf(error) }];
      }
      const results: HostResult[] = [];
      for (const alone of jobs) results.push(...(await classify([alone])));
      return results;
    }
  }

  return {
    async classify({ jobs }) {
      const results: HostResult[] = [];
      // No jobs is a way to load the model ahead of need.
      if (jobs.length === 0) await inTurn(load);
      for (let at = 0; at < jobs.length; at += PAGES_A_TURN) {
        // A live page comes alone.
        if (jobs.length > 1) await waitForTurn('user');
        results.push(...(await inTurn(() => classify(jobs.slice(at, at + PAGES_A_TURN)))));
      }
      return results;
    },
    embed: ({ text }) => inTurn(() => load().then(() => call('embed', text))),
    startTextWorker,
  };
}
