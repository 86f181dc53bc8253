import { InputError } from '../errors';
import { counted } from '../format';
import { staleDirections } from '../graph/staleness';
import { hasFeePolicies } from '../graph/topology';
import { type Imported, notUtf8, UNDECODED } from './collector';
import { isWellEncoded, textOf } from './decode';
import { readGexf } from './graphs/gexf';
import { readGml } from './graphs/gml';
import { readGraphml } from './graphs/graphml';
import { readJsonGraph } from './graphs/jsonGraphs';
import { readCloth } from './lightning/cloth';
import { readGossipStore } from './lightning/gossipStore';
import { readGossmap } from './lightning/gossmap';
import { readEclair, readListchannels, readLnd } from './lightning/jsonDumps';
import { readLndTable } from './lightning/lndTable';
import { readChannelHistory, readSimLn } from './lightning/researchDumps';
import { MismatchError, unrelated } from './mismatch';
import { type Contents, type Recognised, recognise } from './recognise';
import { checkTableOptions, type TableRequest } from './tableReading';
import { readMatrixMarket } from './tables/grids';
import { addNodeTable } from './tables/nodeTable';
import { readOwnExport } from './tables/ownExport';
import { readTable } from './tables/readTable';
import { lineAt } from './text';
import { type InputFile, type OnProgress, unpack } from './unpack';

export type { InputFile };

export interface ReadOptions extends TableRequest {
  onProgress?: OnProgress;
}

/** Kinds of file that are no network alone, and what each lacks. */
const INCOMPLETE: Partial<Record<keyof Contents, string>> = {
  gossmap: 'is a gossmap. Add its node map, the file with lines of index:pubkey:alias.',
  nodeMap: 'is the node map of a gossmap. Add the gossmap itself, the .compressed file.',
  listnodes: 'is the output of listnodes, which has no channels. Add that of listchannels.',
  allchannels: "is Eclair's allchannels, which has no policies. Add the output of allupdates.",
  allupdates: "is Eclair's allupdates, which names no nodes. Add the output of allchannels.",
  eclairNodes: "is Eclair's list of nodes. Add the output of allchannels and allupdates.",
  clothEdges: "is CLoTH's edges file, which has no capacities. Add its channels file.",
  clothChannels: "is CLoTH's channels file, which has no policies. Add its edges file.",
  channelHistory: 'lists channels, but not their policies. Add the file of policies.',
  policies: 'lists policies, but names no nodes. Add the file of channels.',
  nodeTable:
    'is a table of nodes. Add the table of edges, or the network that it describes. If its rows are edges, name their ends source and target.',
  binary:
    'is binary data in no format that can be read. If it is text, save it as UTF-8. If it is a later part of a gossip_store, add the first part.',
};

/** Papers that come along in an archive. */
const PAPERWORK = /\/(readme|licen[cs]e|changelog)[^/]*$/i;

/** One network from one or more files, in any order, each recognised by its content. */
export async function readNetwork(
  files: InputFile[],
  options: ReadOptions = {},
): Promise<Imported> {
  const { onProgress } = options;
  checkTableOptions(options);
  const unpacked = await unpack(files, onProgress);
  const wanted = unpacked.filter((file) => unpacked.length === 1 || !PAPERWORK.test(file.name));
  if (wanted.length === 0) throw new InputError('Choose a file that holds a network.');
  const parts = wanted.map((file, i) => {
    onProgress?.({ doing: `Reading ${file.name}`, done: i / (wanted.length + 1) });
    if (wanted.length === 1) return recognise(file, options);
    // The options are about the table of edges, and not about its companions.
    const part = recognise(file);
    return part.kind === 'edgeTable' && options.separator ? recognise(file, options) : part;
  });
  onProgress?.({ doing: 'Building the network', done: wanted.length / (wanted.length + 1) });
  const imported = assemble(parts, options);
  const { topology, report, adversaries } = imported;
  if (report.nodes === 0) {
    throw new InputError(`${wanted[0].name} holds an empty network, with no nodes.`);
  }
  if (report.unit === 'edge') refuseUndecoded(imported, wanted);
  const stale = hasFeePolicies(topology) ? staleDirections(topology) : 0;
  if (stale > 0) {
    report.staleDirections = stale;
    report.notes.push(
      `${counted(stale, 'direction is', 'directions are')} stale, with no update in the 14 days before the dump. Clients may prune such channels.`,
    );
  }
  if (adversaries) {
    report.notes.push(`The file marks ${counted(adversaries.length, 'adversary', 'adversaries')}.`);
  }
  return imported;
}

/**
 * A name in another encoding would be shown wrongly. Lightning dumps are spared this check, since
 * a node may announce any bytes as its alias.
 */
function refuseUndecoded({ topology: { labels, texts } }: Imported, files: InputFile[]): void {
  for (const [field, values] of [['label', labels] as const, ...(texts ?? [])]) {
    const value = values.find((text) => text.includes(UNDECODED));
    const file = value && files.find(({ bytes }) => !isWellEncoded(bytes));
    if (!file) continue;
    const text = textOf(file.bytes);
    const at = text.includes(value) ? text.indexOf(value) : text.indexOf(UNDECODED);
    throw new InputError(`${file.name}, line ${lineAt(text, at)}: ${notUtf8(field, value)}`);
  }
}

function assemble(parts: Recognised[], options: ReadOptions): Imported {
  const plan = (chosen: Recognised[], read: () => Imported) => {
    const [main] = chosen;
    const extra = parts.find((part) => !chosen.includes(part) && part.kind !== 'nodeTable');
    if (extra) throw unrelated(extra.name, main.name);
    return all('nodeTable').reduce(
      (network, { table }, i) =>
        addNodeTable(network, main.name, table, main.kind === 'edgeTable' && i === 0),
      read(),
    );
  };
  const all = <Kind extends keyof Contents>(kind: Kind) =>
    parts.filter((part): part is Extract<Recognised, { kind: Kind }> => part.kind === kind);
  const first = <Kind extends keyof Contents>(kind: Kind) => all(kind).slice(0, 1);

  for (const part of parts) {
    const { name } = part;
    switch (part.kind) {
      case 'lnd':
        return plan([part], () => readLnd(part, { name, list: part.nodes }));
      case 'graphml':
        return plan([part], () => readGraphml(part.text, name));
      case 'gexf':
        return plan([part], () => readGexf(part.text, name));
      case 'gml':
        return plan([part], () => readGml(part.text, name));
      case 'jsonGraph':
        return plan([part], () => readJsonGraph(part.json, name, options.directed ?? false));
      case 'listchannels': {
        const nodes = first('listnodes');
        return plan([part, ...nodes], () => readListchannels(part, nodes[0]));
      }
      case 'edgeTable':
        return plan([part], () => readTable(part.table, options));
      case 'ownExport':
        return plan([part], () => readOwnExport(part.table));
      case 'matrixMarket':
        return plan([part], () => readMatrixMarket(part.table, options.directed));
      case 'lndTable':
        return plan([part], () => readLndTable(part.table));
      case 'simLn':
        return plan([part], () => readSimLn(part));
      case 'channelHistory': {
        const [policies] = all('policies');
        if (policies) return plan([part, policies], () => readChannelHistory(part, policies));
        break;
      }
      case 'gossipStore': {
        const later = all('binary').sort((a, b) =>
          a.name.localeCompare(b.name, 'en', { numeric: true }),
        );
        return plan([part, ...later], () => readGossipStore([part, ...later]));
      }
      case 'gossmap': {
        const [nodeMap] = all('nodeMap');
        if (nodeMap) return plan([part, nodeMap], () => readGossmap(part, nodeMap));
        break;
      }
      case 'allchannels': {
        const [[updates], nodes] = [all('allupdates'), first('eclairNodes')];
        if (updates)
          return plan([part, updates, ...nodes], () => readEclair(part, updates, nodes[0]));
        break;
      }
      case 'clothEdges': {
        const [channels] = all('clothChannels');
        if (!channels) break;
        return plan([part, channels], () => readCloth(part.table, channels.table));
      }
    }
  }
  const telling =
    parts.find(({ kind }) => kind !== 'nodeTable' && kind !== 'eclairNodes') ?? parts[0];
  const mismatch = telling.kind === 'binary' ? 'fragment' : 'incomplete';
  throw new MismatchError(mismatch, `${telling.name} ${INCOMPLETE[telling.kind]}`);
}
