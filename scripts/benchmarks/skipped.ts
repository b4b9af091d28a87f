/** A benchmark throws this where something that it needs is not to be had. The others go on. */
export class Skipped extends Error {
  override name = 'Skipped';
}
