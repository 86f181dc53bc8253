const collator = new Intl.Collator('en', { numeric: true });

/** Sorts people so that S2 comes before S10. */
export function byName(ids: string[]): (a: number, b: number) => number {
  return (a, b) => collator.compare(ids[a], ids[b]);
}
