import type { Imported } from '../collector';
import { type Attributes, GraphCollector, noAttributes } from './graphCollector';
import { parseXml, type XmlAttributes } from './xml';

interface Element {
  tag: XmlAttributes;
  values: Attributes;
}

export function readGraphml(xml: string, name: string): Imported {
  const graph = new GraphCollector();
  // One key id may be declared for nodes and again for edges.
  const names = { node: new Map<string, string>(), edge: new Map<string, string>() };
  const defaults = { node: noAttributes(), edge: noAttributes() };
  // A node may hold a whole graph, so both of these nest.
  const elements: (Element & { kind: 'node' | 'edge' })[] = [];
  const directedByDefault: boolean[] = [];
  let key: XmlAttributes = {};
  let dataKey = '';
  const keyKinds = () =>
    (['node', 'edge'] as const).filter((kind) => [kind, 'all'].includes(key.for ?? 'all'));
  const keyName = () => key['attr.name'] ?? key.id ?? '';

  graph.reading(name, 'line');
  parseXml(xml, graph, {
    open(kind, tag) {
      const element = elements.at(-1);
      if (kind === 'node' || kind === 'edge') {
        elements.push({ kind, tag, values: Object.assign(noAttributes(), defaults[kind]) });
      } else if (kind === 'data') dataKey = tag.key ?? '';
      else if (kind === 'graph') directedByDefault.push(tag.edgedefault === 'directed');
      else if (kind === 'hyperedge') graph.skip('hyperedges');
      else if (kind === 'key') {
        key = tag;
        for (const owner of keyKinds()) names[owner].set(key.id ?? '', keyName());
      } else if (kind === 'Geometry' && element) {
        // yEd's y points down.
        Object.assign(element.values, { x: tag.x, y: -Number(tag.y) });
      }
    },
    close(kind, text) {
      const element = elements.at(-1);
      if (kind === 'default') for (const owner of keyKinds()) defaults[owner][keyName()] = text;
      else if (kind === 'graph') directedByDefault.pop();
      else if (!element) return;
      else if (kind === 'data') element.values[names[element.kind].get(dataKey) ?? dataKey] = text;
      else if (kind === 'NodeLabel') element.values.label ||= text.trim();
      else if (kind === element.kind) {
        elements.pop();
        const { tag, values } = element;
        if (kind === 'node') graph.node(graph.id(tag.id, 'id'), values);
        else {
          const directed = graph.flag(
            tag.directed ?? directedByDefault.at(-1) ?? false,
            'directed',
          );
          graph.edge(
            graph.id(tag.source, 'source'),
            graph.id(tag.target, 'target'),
            directed,
            values,
          );
        }
      }
    },
  });
  return graph.finish('GraphML');
}
