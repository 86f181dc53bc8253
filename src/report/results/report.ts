import { formatBits, suspectsAt } from '../../engine/format';

/** One number of a result, in words. */
export interface Figure {
  name: string;
  /** Null when there is none, and `detail` then says why. */
  value: string | null;
  /** A few words that follow the value. */
  detail: string;
  help: string;
  /** Replaces the name or detail where a whole line is free and no help can pop up. */
  inFull?: { name?: string; detail?: string };
}

/** What leads a result, wherever it is shown. */
export interface Headline {
  sentence: string;
  figures: Figure[];
  /** What must be known to read the figures rightly. */
  remarks: string[];
}

export interface Table {
  title?: string;
  columns: string[];
  rows: string[][];
  footnote?: string;
}

/** A whole result, for reading away from the page's controls and charts. */
export interface Report extends Headline {
  /** What was asked, as a name and a text each. */
  setup: [string, string][];
  tables: Table[];
}

export function medianEntropyFigure(
  bits: number | undefined,
  whyNone: string,
  help: string,
): Figure {
  const name = 'Median entropy';
  if (bits === undefined) return { name, value: null, detail: whyNone, help };
  const suspects = suspectsAt(bits);
  const detail = `like ${suspects} ${suspects === '1' ? 'suspect' : 'suspects'}`;
  return { name, value: formatBits(bits), detail, help };
}

/** The texts among some that are each wanted only under a condition. */
export function present(...texts: unknown[]): string[] {
  return texts.filter((text) => typeof text === 'string');
}
