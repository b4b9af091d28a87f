// The Worker that deflates and splits a restore's texts. The background talks to it over a channel of
// their own: in Chrome, an extension's message is JSON, and every open page of it would parse a copy.
import type { Body } from '../core/records';

export const TEXT_CHANNEL = 'texts';

export interface TextRequest {
  id: string;
  bodies: Body[];
}

/** Its id is null where the Worker says that it has started. Words are joined by spaces, which is quicker to copy. */
export interface TextReply {
  id: string | null;
  texts: { deflated: Uint8Array; words: string }[];
}

let started: Promise<Worker> | undefined;

/** For the model host, since a service worker cannot start one. It ends with the host. */
export async function startTextWorker(): Promise<void> {
  await (started ??= new Promise((resolve, reject) => {
    const channel = new BroadcastChannel(TEXT_CHANNEL);
    const worker = new Worker('/text-worker.js', { type: 'module' });
    channel.onmessage = () => (channel.close(), resolve(worker));
    worker.onerror = ({ message }) => reject(new Error(message));
  }));
}
