import type { Imported } from '../collector';
import { isObject, type JsonObject } from '../json';
import { assumeTwoWay } from '../report';
import { GraphCollector } from './graphCollector';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function isJsonGraph(json: JsonObject): boolean {
  return (
    [json.links, json.edges, json.adjacency].some(Array.isArray) || cytoscapeLists(json) !== null
  );
}

/** Cytoscape wraps each node and edge in `data`, and lists them apart or together. */
function cytoscapeLists(json: JsonObject): { nodes: unknown[]; edges: unknown[] } | null {
  const { elements = json } = json;
  const lists = (isObject(elements) ? [elements.nodes, elements.edges] : [elements]).map(listOf);
  const first = lists[0][0] ?? lists[1]?.[0];
  if (!isObject(first) || !isObject(first.data) || 'id' in first || 'source' in first) return null;
  const records = lists
    .flat()
    .map((element) =>
      isObject(element) && isObject(element.data)
        ? { position: upright(element.position), ...element.data }
        : element,
    );
  const isEdge = (record: unknown) => isObject(record) && 'source' in record && 'target' in record;
  return { nodes: records.filter((record) => !isEdge(record)), edges: records.filter(isEdge) };
}

/** Cytoscape's y points down. */
function upright(point: unknown): unknown {
  return isObject(point) && typeof point.y === 'number' ? [point.x, 0 - point.y] : undefined;
}

/** networkx's node-link and adjacency data, and the exports of graphology and Cytoscape. */
export function readJsonGraph(given: JsonObject, name: string, directed: boolean): Imported {
  const elements = cytoscapeLists(given);
  const json: JsonObject = elements ? { directed: given.directed, ...elements } : given;
  const [node] = listOf(json.nodes);
  if (isObject(json.options) || (isObject(node) && 'key' in node && !('id' in node))) {
    return readGraphology(json, name);
  }
  const graph = new GraphCollector();
  const oneWay = typeof json.directed === 'boolean' ? json.directed : directed;
  const finish = (format: string) => {
    const imported = graph.finish(format);
    if (json.directed === undefined && !directed) assumeTwoWay(imported.report);
    return imported;
  };
  const nodes = readNodes(graph, listOf(json.nodes), name);
  if (Array.isArray(json.adjacency)) {
    readAdjacency(graph, json.adjacency, nodes, { name, oneWay });
    return finish('Adjacency JSON');
  }
  readLinks(graph, listOf(json.links ?? json.edges), nodes, { name, oneWay });
  return finish(elements ? 'Cytoscape JSON' : 'Node-link JSON');
}

interface Reading {
  name: string;
  oneWay: boolean;
}

/** The index of each listed node. D3's files have only a name, or nothing, for an id. */
function readNodes(graph: GraphCollector, list: unknown[], name: string): number[] {
  graph.reading(name, 'node');
  const names = new Set(list.map((node) => isObject(node) && node.id === undefined && node.name));
  const byName = names.size === list.length;
  return list.map((node, position) => {
    graph.at = position + 1;
    if (!isObject(node)) return graph.node(graph.id(node, 'the id'), {});
    return graph.node(graph.id(node.id ?? ((byName && node.name) || position), 'id'), node);
  });
}

function readLinks(graph: GraphCollector, links: unknown[], nodes: number[], reading: Reading) {
  const { builder } = graph;
  const records = Array.isArray(links[0]) ? links.map(fromTuple) : links;
  const byPosition = endsArePositions(graph, records, nodes.length);
  if (byPosition) graph.assumptions.push('Edges name their ends by position in the list of nodes.');
  // Most numeric ids are small, and an array finds them faster than their text would.
  const byNumber = byPosition ? nodes : new Array<number | undefined>(nodes.length + 1);
  const nodeOf = (end: unknown, field: string): number => {
    const small = typeof end === 'number' && end >>> 0 === end && end < byNumber.length;
    const known = small ? byNumber[end] : undefined;
    if (known !== undefined) return known;
    // D3 replaces each end by the node itself.
    const node = builder.node(graph.id(isObject(end) ? end.id : end, field));
    if (small) byNumber[end] = node;
    return node;
  };
  graph.reading(reading.name, 'edge');
  graph.forEachRecord(records, (link) => {
    const source = nodeOf(link.source ?? link.from, 'source');
    graph.link(source, nodeOf(link.target ?? link.to, 'target'), reading.oneWay, link);
  });
}

function fromTuple(link: unknown): unknown {
  return Array.isArray(link) ? { source: link[0], target: link[1], weight: link[2] } : link;
}

/** networkx 1 and D3 wrote positions: every end fits as one, and some end is no node's id. */
function endsArePositions(graph: GraphCollector, links: unknown[], nodeCount: number): boolean {
  const isEnd = new Uint8Array(nodeCount);
  const mark = (end: unknown) => {
    if (typeof end !== 'number' || isEnd[end] === undefined) return false;
    isEnd[end] = 1;
    return true;
  };
  return (
    links.every((link) => isObject(link) && mark(link.source) && mark(link.target)) &&
    isEnd.some((used, end) => used && graph.builder.find(String(end)) === undefined)
  );
}

function readAdjacency(graph: GraphCollector, lists: unknown[], nodes: number[], reading: Reading) {
  const { name, oneWay } = reading;
  // An undirected edge is in the lists of both its ends: these are the ones met once so far.
  const unmatched = new Map<string, number>();
  lists.forEach((list, position) => {
    graph.reading(name, `adjacency list ${position + 1}, edge`);
    const source = nodes[position];
    graph.forEachRecord(listOf(list), (edge) => {
      if (source === undefined) throw graph.error('there are more lists than nodes.');
      const target = graph.builder.node(graph.id(edge.id, 'id'));
      if (!oneWay && source !== target) {
        const [forth, back] = [`${source} ${target}`, `${target} ${source}`];
        const waiting = unmatched.get(back);
        if (waiting) {
          unmatched.set(back, waiting - 1);
          return;
        }
        unmatched.set(forth, (unmatched.get(forth) ?? 0) + 1);
      }
      graph.link(source, target, oneWay, edge);
    });
  });
}

function readGraphology(json: JsonObject, name: string): Imported {
  const graph = new GraphCollector();
  const undirected = isObject(json.options) && json.options.type === 'undirected';
  const attributesOf = ({ attributes }: JsonObject) => (isObject(attributes) ? attributes : {});
  graph.reading(name, 'node');
  graph.forEachRecord(listOf(json.nodes), (node) => {
    graph.node(graph.id(node.key, 'key'), attributesOf(node));
  });
  graph.reading(name, 'edge');
  graph.forEachRecord(listOf(json.edges), (edge) => {
    const [source, target] = [graph.id(edge.source, 'source'), graph.id(edge.target, 'target')];
    graph.edge(source, target, !undirected && edge.undirected !== true, attributesOf(edge));
  });
  return graph.finish('Graphology JSON');
}
