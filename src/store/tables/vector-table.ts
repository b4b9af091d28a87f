import { memoized } from '../../core/memoized';
import type { Embedding } from '../../core/records';
import { blockOf, embeddingAt, emptyVectorBlock, offsetInBlock, vectorAt } from '../blocks';
import type { StoreName } from '../schema';
import { Table } from './table';

export class VectorTable extends Table {
  static stores: StoreName[] = ['vectorBlocks'];

  private readonly written = new Map<number, Embedding | null>();
  private readonly block = memoized((block: number) =>
    this.tx.objectStore('vectorBlocks').get(block),
  );

  async get(page: number): Promise<Embedding | null> {
    const written = this.written.get(page);
    if (written !== undefined) return written;
    const embedding = embeddingAt(await this.block(blockOf(page)), page);
    // A copy, or storing it would store its whole block.
    return embedding && { ...embedding, vector: embedding.vector.slice() };
  }

  /** Null deletes the vector. */
  put(page: number, embedding: Embedding | null): void {
    this.written.set(page, embedding);
  }

  override flush(): Promise<unknown> {
    return this.saveBlocks(this.written, async (block, embeddings) => {
      const next = (await this.block(block)) ?? emptyVectorBlock();
      for (const [page, embedding] of embeddings) {
        next.models[offsetInBlock(page)] = embedding?.model ?? '';
        vectorAt(next, page)
          .fill(0)
          .set(embedding?.vector ?? []);
      }
      const blocks = this.tx.objectStore('vectorBlocks');
      return next.models.some(Boolean) ? blocks.put(next, block) : blocks.delete(block);
    });
  }
}
