import { textWidth } from '../../../report/figures/text';

const collator = new Intl.Collator('en', { numeric: true });

/** Sorts people so that S2 comes before S10. */
export function byName(ids: string[]): (a: number, b: number) => number {
  return (a, b) => collator.compare(ids[a], ids[b]);
}

/** Of a shortened name's room, its start keeps this much when what tells it apart comes later. */
const START_SHARE = 0.4;
/** So many characters before the first that differs give it some context. */
const LEAD_IN = 3;

/**
 * Shortens the names that are wider than so many ems, so that no two look alike. Each keeps its
 * start, and then either its end or the place where it parts from the name most like it.
 */
export function shortenApart(names: string[], widthEm: number): string[] {
  // In order, the name most like another is next to it.
  const sorted = [...new Set(names)].sort();
  const sharedBy = new Map(
    sorted.map((name, at) => [
      name,
      Math.max(sharedStart(name, sorted[at - 1]), sharedStart(name, sorted[at + 1])),
    ]),
  );
  const taken = new Map<string, string>();
  return names.map((name) => {
    if (textWidth(name, 1) <= widthEm) return name;
    const shared = sharedBy.get(name) ?? 0;
    let short = shorten([...name], shared, widthEm);
    for (let nth = 2; (taken.get(short) ?? name) !== name; nth++) {
      const suffix = ` #${nth}`;
      short = shorten([...name], shared, widthEm - textWidth(suffix, 1)) + suffix;
    }
    taken.set(short, name);
    return short;
  });
}

/** This much fits one line of a headline on a phone. */
const IN_SENTENCE_EM = 14;

/** For a name among other words. */
export function shortName(name: string): string {
  return shortenApart([name], IN_SENTENCE_EM)[0];
}

/** In characters. */
function sharedStart(name: string, other = ''): number {
  const [own, others] = [[...name], [...other]];
  const parting = own.findIndex((character, at) => character !== others[at]);
  return parting < 0 ? own.length : parting;
}

function shorten(characters: string[], shared: number, widthEm: number): string {
  const room = widthEm - textWidth('…', 1);
  const usual = fitting(characters, (1 - START_SHARE) * room);
  const start = usual.length > shared ? usual : fitting(characters, START_SHARE * room);
  const left = room - textWidth(start.join(''), 1);
  const end = fitting(characters.toReversed(), left).reverse();
  if (start.length > shared || characters.length - end.length <= shared) {
    return `${start.join('')}…${end.join('')}`;
  }
  const middle = characters.slice(Math.max(start.length, shared - LEAD_IN));
  return `${start.join('')}…${fitting(middle, left - textWidth('…', 1)).join('')}…`;
}

/** As many of the first characters as fit. */
function fitting(characters: string[], widthEm: number): string[] {
  let used = 0;
  const count = characters.findIndex((character) => {
    used += textWidth(character, 1);
    return used > widthEm;
  });
  return count < 0 ? characters : characters.slice(0, count);
}
