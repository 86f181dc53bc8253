import { InputError } from '../errors';
import type { Imported } from './collector';
import { readEdgeList } from './graphs/edgeList';
import { readGexf } from './graphs/gexf';
import { readGml } from './graphs/gml';
import { readGraphml } from './graphs/graphml';
import { readJsonGraph } from './graphs/jsonGraphs';
import { readCloth } from './lightning/cloth';
import { readGossipStore } from './lightning/gossipStore';
import { readGossmap } from './lightning/gossmap';
import { readEclair, readListchannels, readLnd } from './lightning/jsonDumps';
import { MismatchError } from './mismatch';
import { type Contents, type Recognised, recognise } from './recognise';
import { type InputFile, type OnProgress, unpack } from './unpack';

export type { InputFile };

export interface ReadOptions {
  /** Read edges as one-way where the file does not say. */
  directed?: boolean;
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
  nodeTable: 'is a table of nodes. Add the table of edges, with source and target columns.',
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
  const { directed = false, onProgress } = options;
  const unpacked = await unpack(files, onProgress);
  const wanted = unpacked.filter((file) => unpacked.length === 1 || !PAPERWORK.test(file.name));
  if (wanted.length === 0) throw new InputError('Choose a file that holds a network.');
  const parts = wanted.map((file, i) => {
    onProgress?.({ doing: `Reading ${file.name}`, done: i / (wanted.length + 1) });
    return recognise(file);
  });
  onProgress?.({ doing: 'Building the network', done: wanted.length / (wanted.length + 1) });
  const imported = assemble(parts, directed);
  if (imported.report.nodes === 0) {
    throw new InputError(`${wanted[0].name} holds an empty network, with no nodes.`);
  }
  return imported;
}

function assemble(parts: Recognised[], directed: boolean): Imported {
  const plan = (chosen: Recognised[], read: () => Imported) => {
    const extra = parts.find((part) => !chosen.includes(part));
    if (!extra) return read();
    throw new MismatchError(
      'unrelated',
      `${extra.name} is not part of the network in ${chosen[0].name}. Open one network at a time.`,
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
        return plan([part], () => readJsonGraph(part.json, name, directed));
      case 'listchannels': {
        const nodes = first('listnodes');
        return plan([part, ...nodes], () => readListchannels(part, nodes[0]));
      }
      case 'edgeTable': {
        const nodes = first('nodeTable');
        return plan([part, ...nodes], () => readEdgeList(part.table, nodes[0]?.table, directed));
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
        return plan([part, channels, ...first('nodeTable')], () =>
          readCloth(part.table, channels.table),
        );
      }
    }
  }
  const telling =
    parts.find(({ kind }) => kind !== 'nodeTable' && kind !== 'eclairNodes') ?? parts[0];
  const mismatch = telling.kind === 'binary' ? 'fragment' : 'incomplete';
  throw new MismatchError(mismatch, `${telling.name} ${INCOMPLETE[telling.kind]}`);
}
