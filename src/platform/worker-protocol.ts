import type { HostJob, HostResult } from './protocol';

/** What the host may ask of its worker. It asks one thing at a time, and `load` first. */
export interface WorkerCalls {
  load(request: null): Promise<void>;
  classify(request: HostJob[]): HostResult[];
  embed(request: string): number[];
}

export interface WorkerCall {
  name: keyof WorkerCalls;
  request: unknown;
}

export type WorkerAnswer = { reply: unknown } | { error: string };
