import { platform } from '#platform';
import { InputError } from '../engine/errors';
import { refuseOversized } from '../engine/files/limits';
import type { InputFile } from '../engine/files/readNetwork';
import { LAYOUTS, SEPARATORS, type TableOptions } from '../engine/files/tableReading';
import { linksIn, unpackLink } from '../engine/storage/link';
import type { CallOptions, OptionTable } from './options';

/** A path, in Node; a link that the page made; or a file's content. */
export type FileSource = string | Blob | { name: string; bytes: Uint8Array };

export interface ReadOptions extends CallOptions, TableOptions {
  /** The same as `directed: false`. */
  undirected?: boolean;
}

export const READ_OPTIONS = {
  switches: {
    directed: 'read an edge list as directed',
    undirected: 'read every row of a table as two-way',
  },
  texts: {
    headerRow: 'the line that holds the headings of a table, or none',
    skipLines: 'lines to pass over at the top of a table',
    columns: 'the columns of source, target and weight, by heading or number, as in 2,3,5',
    layout: `what a table holds: ${Object.keys(LAYOUTS).join(', ')}`,
    separator: `what divides the cells of a table: ${Object.keys(SEPARATORS).join(', ')}`,
  },
} satisfies OptionTable;

/** Picks out the options that say how to read a table. A flag gives its number as text. */
export function tableOptionsOf(options: ReadOptions): TableOptions {
  const { directed, undirected, columns, layout, separator } = options;
  if (directed && undirected) throw new InputError('Give --directed or --undirected, not both.');
  const counted = <Value>(value: Value) => (/^\d+$/.test(String(value)) ? Number(value) : value);
  return {
    directed: undirected ? false : directed,
    headerRow: counted(options.headerRow),
    skipLines: counted(options.skipLines),
    columns,
    layout,
    separator,
  };
}

export async function readFiles(given: FileSource | FileSource[]): Promise<InputFile[]> {
  const sources = await Promise.all([given].flat().map(unpackIfLink));
  const paths = sources.filter((source) => typeof source === 'string');
  const fromPaths = paths.length > 0 ? await platform.readPaths(paths) : [];
  return Promise.all(
    sources.map(async (source) => {
      if (typeof source === 'string') return fromPaths[paths.indexOf(source)];
      if (source instanceof Blob) {
        const name = source instanceof File ? source.name : 'The file';
        refuseOversized(source.size, name);
        return { name, bytes: new Uint8Array(await source.arrayBuffer()) };
      }
      if (typeof source?.name === 'string' && source.bytes instanceof Uint8Array) return source;
      throw new InputError('Give each file as a path, a File, a Blob or { name, bytes }.');
    }),
  );
}

export function isLink(source: FileSource): source is string {
  return typeof source === 'string' && /^\s*https?:.*#/.test(source) && linksIn(source).length > 0;
}

/** A link holds its document, so nothing is fetched. */
async function unpackIfLink(source: FileSource): Promise<FileSource> {
  if (!isLink(source)) return source;
  const json = JSON.stringify(await unpackLink(linksIn(source)[0]));
  return { name: 'The link', bytes: new TextEncoder().encode(json) };
}
