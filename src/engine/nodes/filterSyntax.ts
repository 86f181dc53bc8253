import { InputError } from '../errors';
import { quoted } from '../files/text';

/** A stretch of a filter's text. */
export interface Span {
  from: number;
  to: number;
}

export class FilterError extends InputError {
  constructor(
    filter: string,
    readonly span: Span,
    readonly fault: string,
    which = 'the filter',
  ) {
    const piece = filter.slice(span.from, span.to).trim();
    super(`In ${which}, at ${piece ? quoted(piece) : `character ${span.from + 1}`}: ${fault}`);
  }
}

export interface Word extends Span {
  text: string;
  /** The same text, divided at each `*` that stands for anything. */
  pieces: string[];
}

export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=';

export interface Term {
  column: Word;
  operator: Operator;
  value: Word;
}

export const MAX_FILTER_LENGTH = 2000;

const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’' };
const OPERATOR = /\s*(!=|<=|>=|==|[=<>])/y;
const JOINER = /\s+(and|or)(?:\s+|$)|\s*$/iy;
const EXAMPLE = 'Write a term such as degree>10 or alias=LNBiG*';

/** Alternatives joined by `or`, each a list of terms joined by `and`. It is only ever data. */
export function parseFilter(filter: string): Term[][] {
  const refuse = (from: number, to: number, fault: string): never => {
    throw new FilterError(filter, { from, to }, fault);
  };
  if (filter.length > MAX_FILTER_LENGTH) {
    refuse(MAX_FILTER_LENGTH, filter.length, `the limit is ${MAX_FILTER_LENGTH} characters.`);
  }
  let at = 0;
  const next = (pattern: RegExp) => {
    pattern.lastIndex = at;
    return pattern.exec(filter);
  };

  function readWord(endsAt: RegExp[]): Word {
    const isOver = () => endsAt.some(next);
    while (!isOver() && /\s/.test(filter[at])) at++;
    const from = at;
    const closing = CLOSING_QUOTES[filter[at]];
    const pieces = [''];
    if (closing) at++;
    for (; closing ? filter[at] !== closing : !isOver(); at++) {
      if (at >= filter.length) refuse(from, at, `the quote is not closed with ${closing}.`);
      if (filter[at] === '*') pieces.push('');
      else pieces[pieces.length - 1] += filter[at] === '\\' ? (filter[++at] ?? '\\') : filter[at];
      at = Math.min(at, filter.length - 1);
    }
    if (closing) at++;
    if (!isOver())
      refuse(at, filter.length, 'this follows a closing quote. Join terms with "and".');
    return { from, to: at, text: pieces.join('*'), pieces };
  }

  function readTerm(): Term {
    const column = readWord([OPERATOR, JOINER]);
    const [written, sign] =
      next(OPERATOR) ??
      refuse(
        column.from,
        column.to,
        column.text === ''
          ? `a term is missing. ${EXAMPLE}.`
          : `there is no =, < or >. ${EXAMPLE}, and quote a value that holds "and" or "or".`,
      );
    at += written.length;
    if (column.text === '') refuse(column.from, at, `a column is missing. ${EXAMPLE}.`);
    const value = readWord([JOINER]);
    if (value.from === value.to) refuse(column.from, at, 'a value is missing. Write "" for none.');
    // Taken as part of the value, a second term would quietly match nothing.
    const stray = /(^|[\s,;&|])[\w.]*\s*[=<>]/.exec(filter.slice(value.from, value.to));
    if (stray && !CLOSING_QUOTES[filter[value.from]]) {
      refuse(
        value.from,
        value.to,
        'join terms with "and", and quote a value that holds =, < or >.',
      );
    }
    return { column, operator: (sign === '==' ? '=' : sign) as Operator, value };
  }

  const alternatives: Term[][] = [[]];
  for (;;) {
    alternatives[alternatives.length - 1].push(readTerm());
    const [written = '', joiner] = next(JOINER) ?? [];
    if (!joiner) return alternatives;
    at += written.length;
    if (joiner.toLowerCase() === 'or') alternatives.push([]);
  }
}

/** A term that picks exactly this value. */
export function termFor(column: string, value: string): string {
  const spelt = (text: string) =>
    /^[\p{L}\p{N}_.:/-]+$/u.test(text) && !/^(and|or)$/i.test(text)
      ? text
      : `"${text.replace(/["*\\]/g, '\\$&')}"`;
  return `${spelt(column)}=${spelt(value)}`;
}

/** A filter for the nodes that pass both. `and` binds tighter than `or`, so each side gets the term. */
export function narrowFilter(filter: string, term: string): string {
  return parseFilter(filter)
    .map((terms) => `${filter.slice(terms[0].column.from, terms.at(-1)?.value.to)} and ${term}`)
    .join(' or ');
}
