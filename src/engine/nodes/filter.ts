import { InputError } from '../errors';
import { quoted } from '../files/text';
import { ADDRESSES } from '../graph/topology';
import { visibleText } from '../isolates';
import { MAX_NODES_TRIED_IN_TURN } from '../model/view';
import { isAmbiguous, parseTyped } from '../typedNumbers';
import { ADDRESS_KINDS, hostsOf } from './addresses';
import { folded, type NodeColumn, type NumberColumn } from './columns';
import { FilterError, type Operator, parseFilter, type Term, type Word } from './filterSyntax';
import { type Host, hostsByNode, subnetTest } from './subnets';

type Test = (node: number) => boolean;
type Refuse = (word: Word, fault: string) => never;

export interface Filter {
  /** Whether a node of the topology passes. A term on figures that are not yet known fails. */
  test: Test;
  /** The columns that it looks at. */
  columns: NodeColumn[];
}

const NEEDS_DATA: Record<string, string> = {
  address: 'addresses',
  addresses: 'addresses',
  capacity: 'capacities',
  channels: 'channels',
};

const NO_BRACKETS = 'a filter has no brackets or "not". Use !=, and "and" binds tighter than "or".';

/** The column with this name or label, in any case. */
export function columnNamed(columns: NodeColumn[], typed: string): NodeColumn {
  const wanted = typed.trim().toLowerCase();
  const column =
    columns.find(({ name }) => name === typed) ??
    columns.find(({ name }) => name.toLowerCase() === wanted) ??
    columns.find(({ label }) => label.toLowerCase() === wanted);
  if (column) return column;
  const fault = Object.hasOwn(NEEDS_DATA, wanted)
    ? `This network has no ${NEEDS_DATA[wanted]}.`
    : `There is no column ${quoted(typed)}.`;
  throw new InputError(`${fault} The columns are ${columns.map(({ name }) => name).join(', ')}.`);
}

/** For a figure that was asked for, and that turned out not to be had. */
export function unknownFigure({ name }: NodeColumn): InputError {
  return new InputError(
    `With these settings, ${name} is found by trying every node, which is limited to ${MAX_NODES_TRIED_IN_TURN} nodes.`,
  );
}

/** Throws a FilterError that points at the first mistake. A rule is one that picks adversaries. */
export function compileFilter(filter: string, all: NodeColumn[], { isRule = false } = {}): Filter {
  const refuse: Refuse = (word, fault) => {
    throw new FilterError(filter, word, fault, isRule ? "the adversaries' filter" : undefined);
  };
  const columns: NodeColumn[] = [];
  const compile = (term: Term): Test => {
    let column: NodeColumn;
    try {
      column = columnNamed(all, term.column.text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (/^(\(|!|not\s)/i.test(term.column.text)) refuse(term.column, NO_BRACKETS);
      refuse(term.column, error.message.replace(/^T/, 't'));
    }
    if (isRule && column.source === 'adversaries') {
      refuse(term.column, `${column.name} depends on the adversaries, so it cannot choose them.`);
    }
    columns.push(column);
    if (column.format !== 'text') return numberTest(column, term, refuse);
    if (term.operator !== '=' && term.operator !== '!=') {
      refuse(term.column, `${column.name} holds text, so it takes = or !=.`);
    }
    const addresses = addressesBehind(column, all);
    const equals = addresses
      ? addressTest(addresses, term.value, refuse)
      : textTest(column.values, term.value);
    return term.operator === '=' ? equals : (node) => !equals(node);
  };
  const alternatives = parseFilter(filter).map((terms) => terms.map(compile));
  return {
    columns,
    test: (node) => alternatives.some((tests) => tests.every((test) => test(node))),
  };
}

/** For either of the two columns about addresses, each node's list of them. */
export function addressesBehind(column: NodeColumn, all: NodeColumn[]): string[] | undefined {
  if (column.isImported || (column.name !== 'address' && column.name !== ADDRESSES)) return;
  const listed = all.find(({ name }) => name === ADDRESSES);
  return listed?.format === 'text' ? listed.values : undefined;
}

const COMPARISONS: Record<Operator, (value: number, limit: number) => boolean> = {
  '=': (value, limit) => value === limit,
  '!=': (value, limit) => value !== limit,
  '<': (value, limit) => value < limit,
  '<=': (value, limit) => value <= limit,
  '>': (value, limit) => value > limit,
  '>=': (value, limit) => value >= limit,
};

const SAT_PER_UNIT: Record<string, number> = { k: 1e3, m: 1e6, btc: 1e8 };
/** Computed figures carry rounding, and 0.9999999999999999 must count as 100%. */
const ROUNDING = 1e-10;

function numberTest(column: NumberColumn, { operator, value }: Term, refuse: Refuse): Test {
  const { values, format, source } = column;
  const compare = COMPARISONS[operator];
  if (value.text === '' && (operator === '=' || operator === '!=')) {
    return (node) => values !== null && Number.isNaN(values[node]) === (operator === '=');
  }
  const unitPattern = format === 'sat' ? /\s*(?:(k|m|btc)|sats?)$/i : /\s*bits?$/i;
  const unit = unitPattern.exec(value.text)?.[1]?.toLowerCase();
  const digits = value.text.replace(unitPattern, '');
  const isCounted = format === 'count' || (format === 'sat' && !unit);
  if (isAmbiguous(digits, isCounted))
    refuse(value, 'that mark could divide thousands or decimals.');
  const typed = parseTyped(digits, isCounted);
  const limit = unit ? Math.round(typed * SAT_PER_UNIT[unit]) : typed;
  if (!Number.isFinite(limit) || (digits.includes('%') && (isCounted || format === 'bits'))) {
    refuse(value, `${column.name} needs a number.`);
  }
  if (format === 'share' && Math.abs(limit) > 1) {
    refuse(value, `${column.name} is a share, up to 1 or 100%. Write 5% or 0.05.`);
  }
  const slack = source === 'network' || limit === 0 ? 0 : ROUNDING;
  return (node) =>
    values !== null &&
    compare(Math.abs(values[node] - limit) < slack ? limit : values[node], limit);
}

/** Whole texts, in any case. A `*` stands for anything, and is matched without backtracking. */
function patternOf({ pieces }: Word): (text: string) => boolean {
  if (pieces.length === 1) {
    const whole = folded(pieces[0]);
    return (text) => folded(text) === whole;
  }
  const [first, ...middle] = pieces.map((piece) => visibleText(piece).toLowerCase().normalize());
  const last = middle.pop() as string;
  return (given) => {
    const text = folded(given);
    if (text === '' || !text.startsWith(first)) return false;
    let at = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

function textTest(values: string[], value: Word): Test {
  const matches = patternOf(value);
  return (node) => matches(values[node]);
}

/** A node passes if any of its addresses does. */
function addressTest(addresses: string[], value: Word, refuse: Refuse): Test {
  const hosts = hostsByNode(addresses);
  const wanted = folded(value.text);
  if (wanted === 'none' || wanted === '') return (node) => hosts[node].length === 0;
  const matches = hostTest(value, wanted, refuse);
  return (node) => hosts[node].some(matches);
}

function hostTest(value: Word, wanted: string, refuse: Refuse): (host: Host) => boolean {
  if (Object.hasOwn(ADDRESS_KINDS, wanted)) return ({ kind }) => kind === wanted;
  if (wanted === 'clearnet') return ({ kind }) => kind !== 'tor';
  if (value.pieces.length > 1) {
    const matches = patternOf(value);
    return ({ name }) => matches(name);
  }
  const [host] = wanted.includes('/') ? [wanted] : hostsOf(wanted);
  const isName = /^[^\s/:]+\.[a-z][^\s/:]*$/.test(host);
  return (
    (isName ? ({ name }) => name === host : subnetTest(host)) ??
    refuse(
      value,
      'write a subnet such as 35.0.0.0/8, a host, or one of tor, clearnet, ipv4, ipv6, dns and none.',
    )
  );
}
