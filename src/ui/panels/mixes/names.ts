import { displayName } from '../../../engine/graph/topology';

const collator = new Intl.Collator('en', { numeric: true });

export function nameOf(ids: string[], person: number): string {
  return displayName(ids[person]);
}

/** Sorts people so that S2 comes before S10. */
export function byName(ids: string[]): (a: number, b: number) => number {
  return (a, b) => collator.compare(ids[a], ids[b]);
}
