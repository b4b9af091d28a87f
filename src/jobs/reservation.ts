import { claim, type Priority } from './scheduler';

/** About as long as a page takes from one of its messages to the next. */
export const RESERVED_MS = 1_000;
/** Pages that never stop loading let a job take a step this often. */
export const LONGEST_HOLD_MS = 3_000;

/** Holds back work of a lower priority for something that is expected soon, and may never come. */
export class Reservation {
  private held: { since: number; release: () => void } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly priority: Priority) {}

  /** Reserving again extends the claim: a new one would queue behind a job that is waiting. */
  reserve(): void {
    const now = performance.now();
    if (this.held && now - this.held.since > LONGEST_HOLD_MS) this.release();
    this.held ??= { since: now, release: claim(this.priority) };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.release(), RESERVED_MS);
  }

  release(): void {
    this.held?.release();
    this.held = undefined;
  }
}
