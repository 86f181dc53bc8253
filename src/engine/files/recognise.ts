import { InputError } from '../errors';
import { startsWith } from './bytes';
import { isNodeTable } from './graphs/edgeList';
import { isJsonGraph } from './graphs/jsonGraphs';
import { isObject, type JsonObject, parseJson, parseRoundedJson } from './json';
import { isClothChannels, isClothEdges } from './lightning/cloth';
import { gossipStoreVersion, OLDEST_STORE_VERSION } from './lightning/gossipStore';
import { GOSSMAP_MAGIC, NODE_MAP_LINE } from './lightning/gossmap';
import { Table } from './table';
import { quoted, textOf } from './text';
import type { InputFile } from './unpack';

type Kinds<Kind extends string, Content> = Record<Kind, Content & { name: string }>;

/** Each kind of file, parsed as far as it took to tell. */
export type Contents = Kinds<'gossmap' | 'gossipStore' | 'binary', { bytes: Uint8Array }> &
  Kinds<'graphml' | 'gexf' | 'gml' | 'nodeMap', { text: string }> &
  Kinds<'edgeTable' | 'nodeTable' | 'clothEdges' | 'clothChannels', { table: Table }> &
  Kinds<'listchannels' | 'listnodes', { list: unknown[] }> &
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
const RESTORE =
  'Make a snapshot of one day with lnresearch/topology: python -m lntopo timemachine restore FILE TIMESTAMP --fmt graphml';
const GET_A_DUMP = 'Use the output of lncli describegraph or lightning-cli listchannels.';
const TRACE = 'is a mix trace, not a network. Open it under Mixes, or with anonscope disclose.';

const UNREADABLE: [magic: string, explanation: string][] = [
  ['GSP\x01', `is a raw gossip history, not a snapshot. ${RESTORE}`],
  ...['LDK\x01', 'LDK\x02'].map((magic): [string, string] => [
    magic,
    `is an LDK rapid gossip sync file, which cannot be read. ${GET_A_DUMP}`,
  ]),
  ['\x28\xb5\x2f\xfd', 'is packed with zstd. Unpack it first, with unzstd.'],
  ['7z\xbc\xaf', 'is a 7-Zip archive. Unpack it first.'],
  ['\xd0\xcf\x11\xe0', 'is a spreadsheet or office document. Save it as CSV.'],
  ['SQLite format 3', `is a database, not a network. ${GET_A_DUMP}`],
  ['%PDF-', 'is a PDF document, not a network.'],
];

export function recognise({ name, bytes }: InputFile): Recognised {
  const refusal = (explanation: string) => new InputError(`${name} ${explanation}`);
  for (const [magic, why] of UNREADABLE) if (startsWith(bytes, magic)) throw refusal(why);
  if (startsWith(bytes, 'BZh') && startsWith(bytes.subarray(4), '1AY&SY')) {
    throw refusal(
      `is packed with bzip2. Unpack it first, with bunzip2. If it holds a raw gossip history (.gsp), that is no snapshot. ${RESTORE}`,
    );
  }
  if (startsWith(bytes.subarray(257), 'ustar')) throw refusal('is a tar archive. Unpack it first.');
  if (startsWith(bytes, GOSSMAP_MAGIC)) return { kind: 'gossmap', name, bytes };
  const version = gossipStoreVersion(bytes);
  if (version !== null && version < OLDEST_STORE_VERSION) {
    throw refusal(
      `is a gossip_store of version ${version}, and the oldest that can be read is ${OLDEST_STORE_VERSION}. ${GET_A_DUMP}`,
    );
  }
  if (version !== null) return { kind: 'gossipStore', name, bytes };

  const head = textOf(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (head === '' && bytes.length <= HEAD_BYTES) throw refusal('is empty.');
  if (head.search(NODE_MAP_LINE) === 0) return { kind: 'nodeMap', name, text: textOf(bytes) };
  if (/^<(\?xml|!|(\w+:)?(graphml|gexf|html|svg)\b)/i.test(head)) {
    const text = textOf(bytes);
    const root = /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(text)?.[1];
    if (root === 'graphml' || root === 'gexf') return { kind: root, name, text };
    throw refusal('is a web page or XML, but neither GraphML nor GEXF. Download the raw file.');
  }
  if (JSON_START.test(head)) {
    const hasTextIds = /"(node1_pub|short_channel_id|shortChannelId|nodeid|last_update)"/.test(
      head,
    );
    const numericIds = /"(id|key|source)":\s*[\d[-]/.test(head);
    const parse = hasTextIds && !numericIds ? parseRoundedJson : parseJson;
    return recogniseJson(parse(textOf(bytes), name), name);
  }
  if (head.includes('\0')) return { kind: 'binary', name, bytes };
  if (head.startsWith('version https://git-lfs')) {
    throw refusal('is a Git LFS pointer, not the file itself. Fetch it with git lfs pull.');
  }
  if (/^(strict )?(di)?graph\b[^\n,;]*\{/.test(head) || /^\*vertices/i.test(head)) {
    throw refusal('is a DOT or Pajek file. Convert it to GraphML, with networkx or Gephi.');
  }
  const text = textOf(bytes);
  if (GML_START.test(head)) return { kind: 'gml', name, text };

  const table = new Table(text, name);
  if (
    table.findHeader((keys) => ['round', 'sender', 'receiver'].every((key) => keys.includes(key)))
  ) {
    throw refusal(TRACE);
  }
  if (table.findHeader(isClothEdges)) return { kind: 'clothEdges', name, table };
  if (table.findHeader(isClothChannels)) return { kind: 'clothChannels', name, table };
  return { kind: isNodeTable(table) ? 'nodeTable' : 'edgeTable', name, table };
}

/** Whether this is a list whose first record has a field. */
function lists(value: unknown, field: string): value is unknown[] {
  return Array.isArray(value) && isObject(value[0]) && field in value[0];
}

function recogniseJson(parsed: unknown, name: string): Recognised {
  if (lists(parsed, 'feeBaseMsat')) return { kind: 'allupdates', name, list: parsed };
  if (lists(parsed, 'shortChannelId')) return { kind: 'allchannels', name, list: parsed };
  if (lists(parsed, 'nodeId')) return { kind: 'eclairNodes', name, list: parsed };
  if (lists(parsed, 'short_channel_id')) return { kind: 'listchannels', name, list: parsed };
  const outer = isObject(parsed) ? parsed : { edges: parsed };
  // A JSON-RPC answer wraps the dump.
  const json = isObject(outer.result) ? outer.result : outer;
  const { nodes, edges, channels } = json;
  if (lists(edges, 'node1_pub') && !lists(edges, 'source')) {
    return { kind: 'lnd', name, list: edges, nodes: Array.isArray(nodes) ? nodes : [] };
  }
  if (lists(channels, 'source')) return { kind: 'listchannels', name, list: channels };
  if (lists(nodes, 'nodeid')) return { kind: 'listnodes', name, list: nodes };
  if (isJsonGraph(json)) return { kind: 'jsonGraph', name, json };
  throw new InputError(`${name} ${describeJson(json)}`);
}

function describeJson(json: JsonObject): string {
  if ('rounds' in json) return TRACE;
  if ('network' in json || 'scenario' in json) {
    return 'looks like a saved scenario, not a network. To open as a scenario, it must come by itself, unpacked, and have "anonscope": "scenario" as its first field.';
  }
  if (lists(json.channels, 'remote_pubkey') || lists(json.channels, 'peer_id')) {
    return `lists one node's own channels, not the network. ${GET_A_DUMP}`;
  }
  if (Array.isArray(json.channels) && json.channels.length === 0) {
    return 'lists no channels. Wait until the node has synced its gossip, and dump it again.';
  }
  const keys = Object.keys(json).slice(0, 5).map(quoted).join(', ') || 'no keys';
  return `is JSON with ${keys}, but a network needs a list of "edges", "links" or "channels".`;
}
