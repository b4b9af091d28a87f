// Searches titles, addresses, keywords and text in memory. The history page runs it in a Worker.
import { wholeText, type Embedding } from '../core/records';
import { searchFold } from '../core/search-words';
import { waitForTurn } from '../jobs/scheduler';
import { readBlockKeys, readBlocks } from '../store/read-blocks';
import { readTexts } from '../store/read-texts';
import type { Store } from '../store/store';
import { Matcher, phrasePattern } from './matching';
import { withMeaning, type Matches } from './meaning';
import type { WordQuery } from './query';
import { searchBlock, type SearchBlock } from './search-block';
import { cosinesTo, loadVectors, patchVectors, type Vectors } from './similarity';

/** Few enough that a live page does not wait long behind one read. */
const BLOCKS_AT_ONCE = 8;
const TEXTS_AT_ONCE = 50;
/** The index has no positions, so a phrase is looked for in the texts themselves: this many, newest first. */
const MOST_PHRASE_TEXTS = 2_000;

export class Searcher {
  private readonly blocks = new Map<number, SearchBlock>();
  private matcher = new Matcher([]);
  private vectors: Vectors | undefined;

  /** Reads the blocks that changed, or else all. */
  async update(store: Store, changed?: number[]): Promise<this> {
    const keys = changed ?? (await readBlockKeys(store));
    if (keys.length === 0) return this;
    for (let at = 0; at < keys.length; at += BLOCKS_AT_ONCE) {
      if (at > 0) await waitForTurn('user');
      for (const { key, pages, words } of await readBlocks(
        store,
        keys.slice(at, at + BLOCKS_AT_ONCE),
        ['pages', 'words'],
      )) {
        if (pages) this.blocks.set(key, searchBlock(pages, words));
        else this.blocks.delete(key);
      }
    }
    this.matcher = new Matcher([...this.blocks.values()]);
    this.vectors &&= await patchVectors(store, this.vectors, keys);
    return this;
  }

  /** `embedding` is the query's, once the model has given it. */
  async search(store: Store, query: WordQuery, embedding?: Embedding): Promise<Matches> {
    const matches = this.matcher.match(query);
    for (const phrase of query.phrases)
      await this.requirePhrase(store, matches.matched, phrasePattern(phrase));
    if (!embedding) return { ...matches, related: [] };
    this.vectors ??= await loadVectors(store);
    // A query with a phrase or an exclusion says exactly what it wants.
    const isExact = query.phrases.length + query.excluded.length > 0;
    return withMeaning(matches, cosinesTo(embedding, this.vectors), isExact);
  }

  private async requirePhrase(store: Store, matched: Uint8Array, phrase: RegExp): Promise<void> {
    const inTitles = this.matcher.inTitles(phrase);
    const candidates: number[] = [];
    for (let id = matched.length - 1; id >= 0; id--) {
      if (!matched[id] || inTitles.has(id)) continue;
      matched[id] = 0;
      if (candidates.length < MOST_PHRASE_TEXTS) candidates.push(id);
    }
    for (let at = 0; at < candidates.length; at += TEXTS_AT_ONCE) {
      for (const text of await readTexts(store, candidates.slice(at, at + TEXTS_AT_ONCE))) {
        if (searchFold(wholeText(text)).search(phrase) >= 0) matched[text.page] = 1;
      }
    }
  }
}
