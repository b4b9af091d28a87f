import type { WriteStream } from 'node:tty';

const EVERY_MS = 200;

/** One line on a terminal, rewritten as rows are classified. */
export class ProgressLine {
  /** Of the current input, from 0 to 1; null where its size is unknown. */
  share: number | null = null;
  private rows = 0;
  private readonly startedAt = performance.now();
  private shownAt = this.startedAt;
  private shown = false;

  /** Without a terminal it shows nothing. */
  constructor(private readonly terminal: WriteStream | null) {}

  count(input: string): void {
    this.rows++;
    const now = performance.now();
    if (!this.terminal || now - this.shownAt < EVERY_MS) return;
    this.shownAt = now;
    const rate = Math.round((this.rows * 1000) / (now - this.startedAt));
    const share = this.share === null ? '' : `, ${Math.floor(this.share * 100)}% of ${input}`;
    const text = `${this.rows.toLocaleString('en')} rows, ${rate.toLocaleString('en')} a second${share}`;
    this.clear();
    this.terminal.write(text.slice(0, (this.terminal.columns || 80) - 1));
    this.shown = true;
  }

  clear(): void {
    if (!this.shown) return;
    this.terminal?.cursorTo(0);
    this.terminal?.clearLine(0);
    this.shown = false;
  }
}
