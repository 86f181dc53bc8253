import { InputError } from '../../errors';
import type { Row, Table } from '../table';
import type { Doubt } from '../tableReading';
import { areLinked, isCode, isNumber, widthOf } from './cells';
import type { Top } from './header';
import { namedEnds } from './headings';

/** Text that is no table of edges, so there is no reading of it to show. */
export class NoNetwork extends InputError {}

export function noEdges({ name }: Table): NoNetwork {
  return new NoNetwork(
    `${name} holds no network in a format that can be read. An edge list has two nodes on each line, such as: a,b`,
  );
}

const MOST_COLUMNS_COMPARED = 6;

/**
 * Any two words make an edge. Unless headings or arrows say that they are meant as one, pasted
 * text has to have edges that meet, and a file of loose words is asked about.
 */
export function strayTextDoubts(table: Table, { header, body }: Top, isPasted: boolean): Doubt[] {
  if (namedEnds(header?.cells ?? []).length > 0 || body.some((row) => row.oneWay !== undefined))
    return [];
  const columns = [...Array(Math.min(widthOf(body), MOST_COLUMNS_COMPARED)).keys()];
  const isChained = columns.some((a) => columns.some((b) => a < b && areLinked(body, a, b)));
  const isStar = [0, 1].some(
    (end) => new Set(body.map(({ cells }) => cells[end])).size < body.length,
  );
  const areWords = body.some(({ cells }) => !cells.slice(0, 2).some(isCode));
  if (table.separator === 'space' && areWords && body.some(hasSentenceEnd)) throw noEdges(table);
  if (isPasted && !isChained && !isStar) {
    throw new NoNetwork(
      `${table.name} holds no network: no two of its lines share a node. If they are edges, put a header above them, such as: source,target`,
    );
  }
  const [{ cells, line }] = body;
  const isLoose =
    ['space', 'colon', 'arrow'].includes(table.separator) && !isStar && !isNumber(cells[2]);
  if (isChained || !areWords || !(isPasted || isLoose)) return [];
  const question = `Line ${line} could be an edge, or just text.`;
  return [{ about: 'headerRow', question, advice: '--header-row none if it is an edge' }];
}

function hasSentenceEnd({ cells }: Row): boolean {
  return cells.slice(2).some((cell) => /[.,!?]$/.test(cell) && !isNumber(cell));
}
