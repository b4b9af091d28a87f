import type { Body } from '../core/records';
import type { HostJob, HostResult, HostText } from './protocol';

/** What the host may ask of its worker. It asks one thing at a time, and `load` before the model is used. */
export interface WorkerCalls {
  load(request: null): Promise<void>;
  classify(request: HostJob[]): HostResult[];
  embed(request: string): number[];
  prepareTexts(request: Body[]): HostText[];
}

export interface WorkerCall {
  name: keyof WorkerCalls;
  request: unknown;
}

export type WorkerAnswer = { reply: unknown } | { error: string };
