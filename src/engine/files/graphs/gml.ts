import { decodeHTMLStrict } from 'entities/decode';
import { MAX_NODES, refuseOverLimit } from '../../graph/topology';
import type { Imported } from '../collector';
import { isObject } from '../json';
import { lineAt, quoted } from '../text';
import { type Attributes, GraphCollector, noAttributes } from './graphCollector';

const MAX_DEPTH = 50;

interface Block {
  key: string;
  values: Attributes;
  line: number;
}

export function readGml(text: string, name: string): Imported {
  const graph = new GraphCollector();
  graph.reading(name, 'line');
  const nodes: Block[] = [];
  // A first pass, since the choice of ids rests on all nodes and `directed` may come last.
  let directed = false;
  forEachBlock(text, graph, (block) => {
    if (block.key === 'graph') directed = block.values.directed === '1';
    if (block.key === 'node') refuseOverLimit(nodes.push(block), MAX_NODES, 'nodes');
  });

  const labels = new Set(nodes.map(({ values }) => values.label));
  const byLabel = labels.size === nodes.length && !labels.has(undefined) && !labels.has('');
  const idOf = new Map<string, string>();
  for (const { values, line } of nodes) {
    graph.at = line;
    const id = graph.id(values.id, 'id');
    if (idOf.has(id)) throw graph.error(`two nodes have the id ${quoted(id)}.`);
    const name = byLabel ? graph.id(values.label, 'label') : id;
    idOf.set(id, name);
    if (byLabel) delete values.label;
    if (isObject(values.graphics)) values.position = values.graphics;
    graph.node(name, values);
  }

  const endOf = (value: unknown, field: string) => {
    const id = graph.id(value, field);
    if (!idOf.has(id) && byLabel && labels.has(id)) {
      throw graph.error(`${field} ${quoted(id)} is a node's label, but must be a node's id.`);
    }
    return idOf.get(id) ?? id;
  };
  forEachBlock(text, graph, ({ key, values, line }) => {
    if (key !== 'edge') return;
    graph.at = line;
    // `value` is the weight in many classic data sets.
    if (typeof values.value === 'string' && Number(values.value) >= 0)
      values.weight ??= values.value;
    graph.edge(endOf(values.source, 'source'), endOf(values.target, 'target'), directed, values);
  });
  return graph.finish('GML');
}

/** Visits each block directly inside the graph as it closes, and then the graph. */
function forEachBlock(text: string, graph: GraphCollector, visit: (block: Block) => void): void {
  const tokens = /\n|#.*|"[^"]*"?|[[\]]|[^\s[\]"]+/g;
  const open: Block[] = [{ key: '', values: noAttributes(), line: 1 }];
  let line = 1;
  let key: string | null = null;
  const broken = (problem: string) => {
    graph.at = line;
    return graph.error(problem);
  };
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const token = match[0];
    const block = open[open.length - 1];
    if (token === '\n') line++;
    else if (token[0] === '#') continue;
    else if (token === ']') {
      if (key !== null) throw broken(`${quoted(key)} has no value.`);
      if (open.length === 1) throw broken('this ] closes nothing.');
      open.pop();
      if (open.length > 2) open[open.length - 1].values[block.key] = block.values;
      else visit(block);
    } else if (key === null) {
      if (!/^[A-Za-z_]/.test(token)) throw broken(`expected a name, but found ${quoted(token)}.`);
      key = token;
    } else {
      if (token === '[') {
        if (open.push({ key, values: noAttributes(), line }) > MAX_DEPTH) {
          throw broken(`brackets nest more than ${MAX_DEPTH} deep.`);
        }
      } else if (token[0] !== '"') block.values[key] = token;
      else {
        if (token.length < 2 || !token.endsWith('"'))
          throw broken('a quotation mark is not closed.');
        block.values[key] = withoutEntities(token.slice(1, -1));
        line += lineAt(token, token.length) - 1;
      }
      key = null;
    }
  }
  if (open.length > 1) throw broken('the file ends before its last ]. Save or download it again.');
}

function withoutEntities(text: string): string {
  return text.replace(/&(#\d+|#x[0-9a-f]+|[a-z][a-z\d]*);/gi, (entity, name: string) => {
    if (name[0] !== '#') return decodeHTMLStrict(entity);
    const code = Number(`0${name.slice(1)}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}
