/** A file that is made as it is read. If `chunks` throws, what came before must be thrown away. */
export interface OutgoingFile {
  name: string;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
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

const PIECE_BYTES = 2 ** 16;

/** Firefox may give a whole file as one chunk, and working through it would hold the thread for seconds. */
export async function* inPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES)
      yield chunk.subarray(at, at + PIECE_BYTES);
  }
}

const encoder = new TextEncoder();
export const utf8 = (text: string): Uint8Array => encoder.encode(text);

export const textFile = (name: string, text: string): OutgoingFile => ({
  name,
  chunks: [utf8(text)],
});
