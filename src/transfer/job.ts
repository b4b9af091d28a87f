/** How a long job is watched and stopped. */
export interface Job {
  signal?: AbortSignal;
  /** Hears the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** A file that is made as it is read. If `chunks` throws, what came before must be thrown away. */
export interface OutgoingFile {
  name: string;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
}

/** Gives the function to call after each step. It throws once the job is cancelled. */
export function stepper({ signal, onProgress }: Job, total: number): (steps: number) => void {
  let done = 0;
  return (steps) => {
    signal?.throwIfAborted();
    done += steps;
    onProgress?.(total > 0 ? Math.min(done / total, 1) : 1);
  };
}

/** `ReadableStream.from`, which Chrome lacks. */
export function streamOf(chunks: OutgoingFile['chunks']): ReadableStream<BufferSource> {
  const iterator = Array.isArray(chunks) ? chunks.values() : chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value as Uint8Array<ArrayBuffer>);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}

const encoder = new TextEncoder();
export const utf8 = (text: string): Uint8Array => encoder.encode(text);

export const textFile = (name: string, text: string): OutgoingFile => ({
  name,
  chunks: [utf8(text)],
});

/** `2026-03-09`, in a zone that is `zoneOffset` minutes east of UTC, or else in the user's own. */
export function dayOf(time: number, zoneOffset = -new Date(time).getTimezoneOffset()): string {
  return new Date(time + zoneOffset * 60_000).toISOString().slice(0, 10);
}
