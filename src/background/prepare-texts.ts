import type { Body } from '../core/records';
import { TEXT_CHANNEL, type TextReply, type TextRequest } from '../platform/text-worker';
import { keepPrepared } from '../store/text-rows';
import { openTextWorker } from './model';

/** Far more than a batch takes. It passes only where the browser has ended the Worker. */
const TIMEOUT_MS = 20_000;

let channel: BroadcastChannel | undefined;

function ask(bodies: Body[]): Promise<TextReply['texts']> {
  const [id, over] = [crypto.randomUUID(), new AbortController()];
  const open = (channel ??= new BroadcastChannel(TEXT_CHANNEL));
  open.postMessage({ id, bodies } satisfies TextRequest);
  return new Promise<TextReply['texts']>((resolve, reject) => {
    const timer = setTimeout(reject, TIMEOUT_MS, new Error('The texts were not prepared in time'));
    over.signal.onabort = () => clearTimeout(timer);
    const hear = ({ data }: MessageEvent<TextReply>): void =>
      void (data.id === id && resolve(data.texts));
    open.addEventListener('message', hear, { signal: over.signal });
  }).finally(() => over.abort());
}

/** Has a Worker deflate and split texts that are soon to be stored. */
export async function prepareTexts(bodies: Body[]): Promise<void> {
  if (bodies.length === 0) return;
  await openTextWorker();
  for (const [at, { deflated, words }] of (await ask(bodies)).entries())
    keepPrepared(bodies[at] as Body, { deflated, words: words ? words.split(' ') : [] });
}
