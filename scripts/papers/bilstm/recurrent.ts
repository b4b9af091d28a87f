import { DIMENSIONS, type WordVectors } from '../glove';
import { inPython } from '../python';
import { stemsOf } from '../stems';
import { examplesOf, targetsOf, type Method } from '../task';
import { documentCounts } from '../tf-idf';

interface Settings {
  /** The units of each layer, in each direction. */
  widths: number[];
  bidirectional: boolean;
  /** Without these the embeddings start at random, as the paper's baselines' do. */
  vectors?: () => WordVectors;
  epochs?: number;
  /** Texts are cut or padded to this many tokens. */
  length?: number;
}

export const LSTM: Settings = { widths: [64], bidirectional: false };
export const BILSTM: Settings = { widths: [64], bidirectional: true };
export const STACKED: Settings = { widths: [64, 32], bidirectional: true };

export function recurrent({ vectors, epochs = 10, length = 200, ...shape }: Settings): Method {
  return (task, seed) => {
    const texts = examplesOf(task).map(({ text }) => stemsOf(text).slice(0, length));
    const vocabulary = documentCounts(texts.slice(0, task.train.length))
      .filter(([, count]) => count > 1)
      .map(([stem]) => stem);
    // Row 0 is the padding, which goes in front.
    const rowOf = new Map(vocabulary.map((stem, place) => [stem, place + 1]));
    const sequences = new Int32Array(texts.length * length);
    texts.forEach((stems, place) => {
      const rows = stems.flatMap((stem) => rowOf.get(stem) ?? []);
      sequences.set(rows, (place + 1) * length - rows.length);
    });
    const embeddings = new Float32Array((rowOf.size + 1) * DIMENSIONS);
    rowOf.forEach((row, stem) => embeddings.set(vectors?.().get(stem) ?? [], row * DIMENSIONS));
    const job = { ...shape, ...targetsOf(task), sequences, embeddings, length, epochs, seed };
    return inPython('bilstm.recurrent', job);
  };
}
