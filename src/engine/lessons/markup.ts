import { InputError } from '../errors';
import { quoted } from '../files/text';
import { parseTyped } from '../typedNumbers';
import { type Measure, parseMeasure } from './measures';

export interface Quote {
  kind: 'quote';
  text: string;
  measure: Measure;
  value: number;
  /** Half of the last digit shown. */
  margin: number;
}

export type Span =
  | { kind: 'plain' | 'strong'; text: string }
  | { kind: 'term'; text: string; meaning: string }
  /** A number that the engine fills in. */
  | { kind: 'reading'; text: string; measure: Measure }
  | Quote;

export type Line = Span[];

/** What the marks in a step's text may refer to. Terms are keyed in lower case. */
export interface Vocabulary {
  terms: Map<string, string>;
  caseNames: readonly string[];
}

const MARKS = /(\*[^*]+\*|\[[^[\]]+\]|\{[^{}|]+\|[^{}]+\})/;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(
  ' ',
);

/** Reads *stress*, [a term], [words|their term] {a number|its measure} and {?|a measure}. */
export function parseLine(line: string, { terms, caseNames }: Vocabulary): Line {
  // Splitting at a group puts each mark at an odd place.
  return line.split(MARKS).flatMap((part, place): Span | [] => {
    if (place % 2 === 0) return part === '' ? [] : { kind: 'plain', text: part };
    const inside = part.slice(1, -1);
    if (part[0] === '*') return { kind: 'strong', text: inside };
    const [text, name = text] = inside.split('|');
    if (part[0] === '{') {
      const measure = parseMeasure(name, caseNames);
      return text === '?' ? { kind: 'reading', text, measure } : quoteOf(text, measure);
    }
    const meaning = terms.get(name.toLowerCase());
    if (meaning !== undefined) return { kind: 'term', text, meaning };
    throw new InputError(
      `The term ${quoted(name)} has no explanation. Add it to the lesson's "terms".`,
    );
  });
}

function quoteOf(text: string, measure: Measure): Quote {
  const [digits, decimals = '', percent] = /\d(?:,?\d)*(?:\.(\d+))?(%)?/.exec(text) ?? [];
  const value = digits
    ? parseTyped(digits, true)
    : NUMBER_WORDS.indexOf(text.toLowerCase().split(' ')[0]);
  if (!(value >= 0)) {
    throw new InputError(`${quoted(text)} must hold a number, as in {40%|intercepted}.`);
  }
  const margin = 0.5 * 10 ** -(decimals.length + (percent ? 2 : 0));
  return { kind: 'quote', text, measure, value, margin };
}

export function isRoundingOf({ value, margin }: Quote, exact: number): boolean {
  return Math.abs(exact - value) <= margin * (1 + 1e-9);
}

export function plainText(line: Line): string {
  return line.map(({ text }) => text).join('');
}

export function measuresOf(lines: Line[]): Measure[] {
  return lines.flat().flatMap((span) => ('measure' in span ? span.measure : []));
}

/** Signs that are meant as they stand: a set such as {Ada, Ben}, and a star between spaces. */
const INNOCENT = /\{[^{}|]*, [^{}|]*\}|\s\*\s/g;
const BROKEN = /\{[^{}]{0,40}\}|\S*[{}[\]*]\S*/g;

/** A message for each mark that is unclosed or has no bar, and is therefore shown as it was typed. */
export function brokenMarks(line: Line): string[] {
  const plain = line.filter(({ kind }) => kind === 'plain');
  const pieces = plain.flatMap(({ text }) => text.replace(INNOCENT, ' ').match(BROKEN) ?? []);
  return pieces.map((piece) => {
    const form = /[{}]/.test(piece)
      ? '{40%|intercepted}'
      : piece.includes('*')
        ? '*these words*'
        : '[term] or [words|term]';
    return `The mark ${quoted(piece)} is broken. Write it as in ${form}.`;
  });
}
