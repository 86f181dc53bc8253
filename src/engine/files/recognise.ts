import { InputError } from '../errors';
import { startsWith } from './bytes';
import { textOf } from './decode';
import { isJsonGraph } from './graphs/jsonGraphs';
import { isObject, type JsonObject, parseJson, parseRoundedJson } from './json';
import { isClothChannels, isClothEdges } from './lightning/cloth';
import { gossipStoreVersion, OLDEST_STORE_VERSION } from './lightning/gossipStore';
import { GOSSMAP_MAGIC, NODE_MAP_LINE } from './lightning/gossmap';
import { isLndTable } from './lightning/lndTable';
import { Table } from './table';
import type { TableOptions } from './tableReading';
import { MATRIX_MARKET } from './tables/grids';
import { namedEnds } from './tables/headings';
import { isNodeTable } from './tables/nodeTable';
import { isOwnExport } from './tables/ownExport';
import { withoutColours } from './terminalTables';
import { quoted } from './text';
import type { InputFile } from './unpack';
import {
  describeBinary,
  describeTable,
  describeText,
  GET_A_DUMP,
  RESULTS,
  TRACE,
} from './unreadable';

type Kinds<Kind extends string, Content> = Record<Kind, Content & { name: string }>;

/** Each kind of file, parsed as far as it took to tell. */
export type Contents = Kinds<'gossmap' | 'gossipStore' | 'binary', { bytes: Uint8Array }> &
  Kinds<'graphml' | 'gexf' | 'gml' | 'nodeMap', { text: string }> &
  Kinds<'edgeTable' | 'nodeTable' | 'clothEdges' | 'clothChannels', { table: Table }> &
  Kinds<'matrixMarket' | 'ownExport' | 'lndTable', { table: Table }> &
  Kinds<
    'listchannels' | 'listnodes' | 'simLn' | 'channelHistory' | 'policies',
    { list: unknown[] }
  > &
  Kinds<'allchannels' | 'allupdates' | 'eclairNodes', { list: unknown[] }> &
  Kinds<'lnd', { list: unknown[]; nodes: unknown[] }> &
  Kinds<'jsonGraph', { json: JsonObject }>;

export type Recognised = {
  [Kind in keyof Contents]: Contents[Kind] & { kind: Kind };
}[keyof Contents];

const HEAD_BYTES = 8192;
/** Also below comments or a code fence, so that the message is about JSON. */
const JSON_START = /^((```|\/\/|#).*\r?\n)*(\{\s*["'}/]|\[\s*[{["\]]|[{[]\s*$)/;
const GML_START = /^((#|\w+[ \t]).*\r?\n\s*)*graph\s*\[/;
const MAX_ENVELOPES = 3;

/** `options` are those of the table of edges, so a companion is recognised without them. */
export function recognise({ name, bytes }: InputFile, options: TableOptions = {}): Recognised {
  const refusal = (explanation: string) => new InputError(`${name} ${explanation}`);
  const refuseIf = (explanation: string | undefined) => {
    if (explanation) throw refusal(explanation);
  };
  refuseIf(describeBinary(bytes));
  if (startsWith(bytes, GOSSMAP_MAGIC)) return { kind: 'gossmap', name, bytes };
  const version = gossipStoreVersion(bytes);
  if (version !== null && version < OLDEST_STORE_VERSION) {
    throw refusal(
      `is a gossip_store of version ${version}, and the oldest that can be read is ${OLDEST_STORE_VERSION}. ${GET_A_DUMP}`,
    );
  }
  if (version !== null) return { kind: 'gossipStore', name, bytes };

  const head = withoutColours(textOf(bytes.subarray(0, HEAD_BYTES))).trimStart();
  if (head === '' && bytes.length <= HEAD_BYTES) throw refusal('is empty.');
  if (head.search(NODE_MAP_LINE) === 0) return { kind: 'nodeMap', name, text: textOf(bytes) };
  if (/^<(\?xml|!|(\w+:)?(graphml|gexf|graph|gxl|html|svg)\b)/i.test(head)) {
    const text = textOf(bytes);
    const root = /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(text)?.[1];
    if (root === 'graphml' || root === 'gexf') return { kind: root, name, text };
    throw refusal('is a web page or XML, but neither GraphML nor GEXF. Download the raw file.');
  }
  refuseIf(describeText(head));
  if (JSON_START.test(head)) {
    const hasTextIds = /"(node1_pub|short_channel_id|shortChannelId|nodeid|last_update)"/.test(
      head,
    );
    const numericIds = /"(id|key|source)":\s*[\d[-]/.test(head);
    const parse = hasTextIds && !numericIds ? parseRoundedJson : parseJson;
    const json = parse(withoutColours(textOf(bytes)), name);
    const found = recogniseJson(json, name);
    if (!found) throw refusal(unknownJson(json));
    return found;
  }
  if (head.includes('\0')) return { kind: 'binary', name, bytes };
  const text = textOf(bytes);
  if (GML_START.test(head)) return { kind: 'gml', name, text };
  if (MATRIX_MARKET.test(head))
    return { kind: 'matrixMarket', name, table: new Table(text, name, 'space') };

  const table = new Table(text, name, options.separator);
  if (options.columns || options.layout) return { kind: 'edgeTable', name, table };
  if (table.findHeader(isOwnExport)) return { kind: 'ownExport', name, table };
  if (table.findHeader(isClothEdges)) return { kind: 'clothEdges', name, table };
  if (table.findHeader(isClothChannels)) return { kind: 'clothChannels', name, table };
  if (table.findHeader(isLndTable)) return { kind: 'lndTable', name, table };
  refuseIf(describeTable(table, (headings) => namedEnds(headings).some(({ isBare }) => isBare)));
  return { kind: isNodeTable(table) ? 'nodeTable' : 'edgeTable', name, table };
}

/** Whether this is a list whose first record has a field. */
function lists(value: unknown, field: string): value is unknown[] {
  return Array.isArray(value) && isObject(value[0]) && field in value[0];
}

/** Also inside an envelope, such as a JSON-RPC answer or a dump with its date around it. */
function recogniseJson(value: unknown, name: string, depth = 0): Recognised | undefined {
  if (Array.isArray(value)) {
    const kind = LIST_KINDS.find(([, ...fields]) =>
      fields.every((field) => lists(value, field)),
    )?.[0];
    if (kind) return { kind, name, list: value };
    return depth === 0 ? recogniseJson({ edges: value }, name) : undefined;
  }
  if (!isObject(value)) return undefined;
  const { nodes, edges, channels } = value;
  if (lists(edges, 'node1_pub') && !lists(edges, 'source')) {
    return { kind: 'lnd', name, list: edges, nodes: Array.isArray(nodes) ? nodes : [] };
  }
  if (lists(channels, 'source')) return { kind: 'listchannels', name, list: channels };
  if (lists(nodes, 'nodeid')) return { kind: 'listnodes', name, list: nodes };
  if (isJsonGraph(value)) return { kind: 'jsonGraph', name, json: value };
  if (depth === MAX_ENVELOPES || describeJson(value)) return undefined;
  const inside = Object.values(value).flatMap(
    (inner) => recogniseJson(inner, name, depth + 1) ?? [],
  );
  if (inside.length <= 1) return inside[0];
  throw new InputError(
    `${name} holds ${inside.length} networks or parts of one. Save each as a file of its own.`,
  );
}

/** Lists, by the fields of their first record. The first that fits counts. */
const LIST_KINDS = [
  ['allupdates', 'feeBaseMsat'],
  ['allchannels', 'shortChannelId'],
  ['eclairNodes', 'nodeId'],
  ['simLn', 'node_1', 'node_2'],
  ['listchannels', 'short_channel_id', 'source'],
  ['channelHistory', 'short_channel_id', 'nodes'],
  ['channelHistory', 'short_channel_id', 'node0'],
  ['policies', 'short_channel_id', 'direction', 'fee_per_millionth'],
] as const;

/** What a JSON file is, if it is known to be no network. */
function describeJson(json: JsonObject): string | undefined {
  if ('rounds' in json) return TRACE;
  if ('intercepted' in json || 'guesses' in json) return RESULTS;
  if (
    'anonscope' in json ||
    'scenario' in json ||
    ('network' in json && ('settings' in json || 'version' in json))
  ) {
    return 'looks like a saved scenario, not a network. To open as a scenario, it must come by itself, unpacked, and have "anonscope": "scenario" as its first field.';
  }
  if ('num_channels' in json)
    return `is the output of lncli getnodeinfo: one node and its channels, not the network. Use the output of lncli describegraph.`;
  if ('node1_pub' in json)
    return `is the output of lncli getchaninfo: one channel, not the network. Use the output of lncli describegraph.`;
  if (lists(json.channels, 'remote_pubkey') || lists(json.channels, 'peer_id')) {
    return `lists one node's own channels, not the network. ${GET_A_DUMP}`;
  }
  if (Array.isArray(json.channels) && json.channels.length === 0) {
    return 'lists no channels. Wait until the node has synced its gossip, and dump it again.';
  }
}

function unknownJson(value: unknown): string {
  const outer = isObject(value) ? value : {};
  const json = isObject(outer.result) ? outer.result : outer;
  const keys = Object.keys(json).slice(0, 5).map(quoted).join(', ') || 'no keys';
  const fault = Array.isArray(json.channels)
    ? 'but its channels are in no shape that can be read'
    : 'but a network needs a list of "edges" or "links"';
  return describeJson(json) ?? `is JSON with ${keys}, ${fault}. ${GET_A_DUMP}`;
}
