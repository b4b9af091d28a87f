// All long work runs here, in steps. Before each step, a job waits until no work of a higher
// priority is under way, in this page or any other. Priorities are Web Locks, which end with their
// holder, so a page that is closed or killed never blocks a job.

/** Live pages come first, then what the user is waiting for, then the rest. */
const PRIORITIES = ['live', 'user', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Work that yields after each step. A step is short, and ends with no transaction open. */
export type Steps<T = unknown> = AsyncIterable<T>;

export interface Schedule {
  priority: Priority;
  /**
   * A job that `reads` the whole history, such as a backup, must not meet one that `rewrites` it,
   * such as a purge. The later of two such jobs waits for the other to end.
   */
  access?: 'reads' | 'rewrites';
}

/** Asks for a lock. `granted` resolves once it is held. */
function lock(name: string, mode: LockMode): { granted: Promise<void>; release: () => void } {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  const granted = new Promise<void>((resolve, reject) => {
    navigator.locks.request(name, { mode }, () => (resolve(), released)).catch(reject);
  });
  return { granted, release };
}

/** Holds back all work of a lower priority, until the returned function is called. */
export function claim(priority: Priority): () => void {
  return lock(`priority ${priority}`, 'shared').release;
}

/** Resolves once no work of a higher priority is under way. */
export async function waitForTurn(priority: Priority): Promise<void> {
  for (const higher of PRIORITIES.slice(0, PRIORITIES.indexOf(priority)).reverse()) {
    await navigator.locks.request(`priority ${higher}`, () => undefined);
  }
}

/** Gives what `steps` yields, and starts each step only when it is the job's turn. */
export async function* schedule<T>({ priority, access }: Schedule, steps: Steps<T>): Steps<T> {
  const history = access && lock('history', access === 'reads' ? 'shared' : 'exclusive');
  // The priority is claimed second, or a waiting job would hold back the job that it waits for.
  await history?.granted;
  const release = claim(priority);
  try {
    await waitForTurn(priority);
    for await (const step of steps) {
      yield step;
      await waitForTurn(priority);
    }
  } finally {
    release();
    history?.release();
  }
}

/** Runs a job to its end. */
export async function run(when: Schedule, steps: Steps): Promise<void> {
  const scheduled = schedule(when, steps)[Symbol.asyncIterator]();
  while (!(await scheduled.next()).done);
}

/** For a single write that moves visits between pages: it waits for the jobs that read the history. */
export function withExclusiveAccess<T>(write: () => Promise<T>): Promise<T> {
  return navigator.locks.request('history', write);
}

/** Few enough pages that a live page does not wait long behind their transaction. */
const PAGES_A_STEP = 32;

export function* inSteps<T>(pages: T[]): Generator<T[]> {
  for (let start = 0; start < pages.length; start += PAGES_A_STEP) {
    yield pages.slice(start, start + PAGES_A_STEP);
  }
}
