// What an export's plan needs of each page, in typed arrays. An object for each would take three
// times the room, and the engine lets its heap grow to several times what is alive.
import { Dictionary } from '../core/dictionary';
import type { Basis, Label } from '../core/label';
import type { Guarded } from './options';

/** A page's label, with the guarded groups that the page is in. */
export interface ExportLabel extends Pick<Label, 'by' | 'category' | 'topic' | 'topicBy'> {
  /** Null unless the label is the model's. */
  basis: Basis | null;
  /** 1 for a correction or a rule. */
  confidence: number;
  guards: Guarded[];
}

/** Equal for duplicates. `text` is 0 where there is too little to compare. */
export type Fingerprints = Record<'address' | 'text', number>;

/** Its methods take a page's row, which counts from 0 in the order of adding. */
export class Candidates {
  length = 0;
  private readonly sites = new Dictionary();
  /** Without their confidence, only a few hundred labels differ. */
  private readonly labelKeys = new Dictionary();
  private readonly labels: ExportLabel[] = [];
  private readonly codes: Record<'id' | 'site' | 'label', Int32Array>;
  private readonly numbers: Record<'confidence' | keyof Fingerprints, Float64Array>;

  constructor(most: number) {
    const [integers, floats] = [
      (): Int32Array => new Int32Array(most),
      (): Float64Array => new Float64Array(most),
    ];
    this.codes = { id: integers(), site: integers(), label: integers() };
    this.numbers = { confidence: floats(), address: floats(), text: floats() };
  }

  add(id: number, site: string, label: ExportLabel, { address, text }: Fingerprints): void {
    const { codes, numbers } = this;
    const row = this.length++;
    const code = this.labelKeys.encode(JSON.stringify({ ...label, confidence: 0 }));
    this.labels[code] ??= label;
    codes.id[row] = id;
    codes.site[row] = this.sites.encode(site);
    codes.label[row] = code;
    numbers.confidence[row] = label.confidence;
    numbers.address[row] = address;
    numbers.text[row] = text;
  }

  rows(): Int32Array {
    return new Int32Array(this.length).map((_, row) => row);
  }

  id(row: number): number {
    return this.codes.id[row]!;
  }

  site(row: number): string {
    return this.sites.values[this.codes.site[row]!]!;
  }

  label(row: number): ExportLabel {
    return { ...this.labels[this.codes.label[row]!]!, confidence: this.numbers.confidence[row]! };
  }

  fingerprint(row: number, of: keyof Fingerprints): number {
    return this.numbers[of][row]!;
  }
}
