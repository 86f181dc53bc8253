import { InputError } from '../errors';
import { nodesOf, resolveNodes } from '../graph/nodeNames';
import type { Topology } from '../graph/topology';

const KEY = /^([0-9a-f]{66})(?:@\S*)?$/i;

/**
 * The ids in a text with an id or alias on each line. A key that the network lacks is kept, since
 * nodes come and go between snapshots. Any other unknown name is more likely a mistake.
 */
export function readNodeList(topology: Topology, text: string, fileName: string): string[] {
  const ids = text.split(/\r\n?|\n/).flatMap((written, at) => {
    const line = written.trim();
    if (line === '') return [];
    // A spreadsheet quotes some cells, and pads rows with dividers.
    const cell = line.replace(/[,;]+$/, '');
    const unquoted = /^"(.*)"$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell;
    const key = KEY.exec(unquoted)?.[1];
    if (key) return nodesOf(topology, [key]).length > 0 ? key : key.toLowerCase();
    let fault = '';
    for (const name of new Set([line, unquoted])) {
      try {
        return name === '' ? [] : resolveNodes(topology, [name]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        fault = error.message;
      }
    }
    if (line.startsWith('#')) return [];
    throw new InputError(`${fileName}, line ${at + 1}: ${fault}`);
  });
  if (ids.length > 0) return [...new Set(ids)];
  throw new InputError(`${fileName} names no node. Put an id or alias on each line.`);
}
