import { startsWith } from './bytes';
import { columnKey, type Table } from './table';

// What to say of a file that is recognised but not read. Each text follows the file's name.

export const GET_A_DUMP = 'Use the output of lncli describegraph or lightning-cli listchannels.';
export const TRACE =
  'is a mix trace, not a network. Open it under Mixes, or with anonscope disclose.';
export const RESULTS =
  'holds results, not a network. Open the network or the scenario that they came from.';
const RESTORE =
  'Make a snapshot of one day with lnresearch/topology: python -m lntopo timemachine restore FILE TIMESTAMP --fmt graphml';

const notRead = (format: string) =>
  `is ${format}, which cannot be read. Save the network as GraphML or as an edge list.`;

const recordsBy = (undo: string) =>
  `has a block of lines for each record, which cannot be read. ${undo}, or export the table as CSV.`;

const BY_MAGIC: [magics: string[], explanation: string][] = [
  [['GSP\x01'], `is a raw gossip history, not a snapshot. ${RESTORE}`],
  [['LDK\x01', 'LDK\x02'], `is an LDK rapid gossip sync file, which cannot be read. ${GET_A_DUMP}`],
  [['\x28\xb5\x2f\xfd'], 'is packed with zstd. Unpack it first, with unzstd.'],
  [['\x04\x22\x4d\x18'], 'is packed with LZ4. Unpack it first, with unlz4.'],
  [['7z\xbc\xaf'], 'is a 7-Zip archive. Unpack it first.'],
  [['Rar!\x1a'], 'is a RAR archive. Unpack it first.'],
  [['\xd0\xcf\x11\xe0', '{\\rtf'], 'is a spreadsheet or office document. Save it as CSV.'],
  [['SQLite format 3'], `is a database, not a network. ${GET_A_DUMP}`],
  [['%PDF-'], 'is a PDF document, not a network.'],
  [['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a'], 'is a picture, not a network.'],
  [['\x80\x02', '\x80\x03', '\x80\x04\x95', '\x80\x05\x95'], notRead('a Python pickle')],
  [['\x93NUMPY'], notRead('a NumPy array')],
  [['PAR1\x15'], notRead('a Parquet table')],
  [['ARROW1\0'], notRead('an Arrow or Feather table')],
  [['\x89HDF'], notRead('an HDF5 file')],
  [['MATLAB 5.0', 'MATLAB 7.3'], notRead('a MATLAB file')],
  [['RDX2\n', 'RDX3\n', 'X\n\0\0\0'], notRead('an R data file')],
];

export function describeBinary(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, 'BZh') && startsWith(bytes.subarray(4), '1AY&SY')) {
    return `is packed with bzip2. Unpack it first, with bunzip2. If it holds a raw gossip history (.gsp), that is no snapshot. ${RESTORE}`;
  }
  if (startsWith(bytes.subarray(257), 'ustar')) return 'is a tar archive. Unpack it first.';
  return BY_MAGIC.find(([magics]) => magics.some((magic) => startsWith(bytes, magic)))?.[1];
}

/** Each is tried on the start of the text, below any comments. */
const BY_TEXT: [pattern: RegExp, explanation: string][] = [
  [
    /^version https:\/\/git-lfs/,
    'is a Git LFS pointer, not the file itself. Fetch it with git lfs pull.',
  ],
  [/^(strict\s+)?(di)?graph\b[^\n,;]*\n?\{/i, notRead('a Graphviz DOT file')],
  [/^\*(vertices|network)\b/i, notRead('a Pajek file')],
  [/^(graph|flowchart) +(TD|TB|LR|RL|BT)\b/, notRead('a Mermaid diagram')],
  [/^dl[\s,]+n\s*=/i, notRead('a UCINET DL file')],
  [/^nodedef>/i, notRead('a GDF file')],
  [/^\*(node|tie) (data|properties)/i, notRead('a Netdraw VNA file')],
  [/^\(tlp\b/, notRead('a Tulip file')],
  [/^LEDA\.GRAPH/, notRead('a LEDA file')],
  [/^>>(di)?(graph|sparse)6<</, notRead('a graph6 file')],
  [/^(c\b.*\r?\n)*p +(edge|col|sp|max|min) +\d+ +\d+/, notRead('a DIMACS file')],
  [/^(\d+( .*)?\r?\n)+#\s*\n\d+ \d+/, notRead('a Trivial Graph Format file')],
  [/^(\S+ 0\r?\n)*\S+ [1-9]\d*\r?\n\S+ \{/, notRead("networkx's multiline adjacency list")],
  [/^(---\s*\n)?([\w-]+:.*\r?\n)*[\w-]+:\s*\n *(- | [\w-]+:)/, notRead('a YAML file')],
  [
    /^\[?\([^(),]+,[^()]+\)\s*(,?\s*\(|\]|$)/,
    'is a list of pairs in brackets. Write one edge a line, without brackets, such as: a,b',
  ],
  [/^\{.*\}\r?\n\{/, notRead('JSON Lines')],
];
/** A query may stand above these. */
const BY_ANY_LINE: typeof BY_TEXT = [
  [/^[+┌]?[-─]\[ RECORD 1 \]/m, recordsBy("Turn psql's \\x off")],
  [/^\*+ 1\. row \*+/m, recordsBy('End the query with ; in place of \\G')],
  [
    /^( *\w+ = ).*\r?\n( *\w+ = .*\r?\n)+\r?\n\1/m,
    recordsBy('Use .mode box in place of .mode line'),
  ],
];
const COMMENTS = /^(\s*((#|%|\/\/|```).*|\/\*[\s\S]*?\*\/))*\s*/;

export function describeText(head: string): string | undefined {
  const start = head.replace(COMMENTS, '');
  return [...BY_ANY_LINE, ...BY_TEXT].find(([pattern]) => pattern.test(start))?.[1];
}

/** Headings of the tables that anonscope writes: results, sweeps, charts and guesses. */
const RESULT =
  /^(intercepted|identified|bestguess|named|suspicion|probability|posterior|entropy.*|.+bits|matchedsender|observation|suspect|usablenodes|shareof.+)$/;

/** A table of results or a trace, unless its headings make it a table of edges or of nodes. */
export function describeTable(
  table: Table,
  namesEnds: (headings: string[]) => boolean,
): string | undefined {
  for (const { cells } of table.head.slice(0, 5)) {
    const keys = cells.map(columnKey);
    const results = keys.filter((key) => RESULT.test(key)).length;
    const isTrace = ['round', 'sender', 'receiver'].every((key) => keys.includes(key));
    if (isTrace) return results > 0 ? RESULTS : TRACE;
    if (keys.includes('id') || keys.includes('source') || cells.length < 2) continue;
    if (results > (namesEnds(cells) ? 1 : 0)) return RESULTS;
  }
}
