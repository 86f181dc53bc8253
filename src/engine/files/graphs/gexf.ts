import type { Imported } from '../collector';
import { type Attributes, GraphCollector, noAttributes } from './graphCollector';
import { parseXml, type XmlAttributes } from './xml';

export function readGexf(xml: string, name: string): Imported {
  const graph = new GraphCollector();
  const titles = { node: new Map<string, string>(), edge: new Map<string, string>() };
  const defaults = { node: noAttributes(), edge: noAttributes() };
  // A node may hold others.
  const elements: { kind: 'node' | 'edge'; tag: XmlAttributes; values: Attributes }[] = [];
  let declaring: 'node' | 'edge' = 'node';
  let title = '';
  let defaultType: string | undefined;

  graph.reading(name, 'line');
  parseXml(xml, graph, {
    open(kind, tag) {
      const element = elements.at(-1);
      if (kind === 'node' || kind === 'edge') {
        const values = Object.assign(noAttributes(), defaults[kind]);
        const builtIn = kind === 'node' ? 'label' : 'weight';
        values[builtIn] = tag[builtIn] ?? values[builtIn];
        elements.push({ kind, tag, values });
      } else if (kind === 'attvalue' && element) {
        const id = tag.for ?? tag.id ?? '';
        element.values[titles[element.kind].get(id) ?? id] = tag.value;
      } else if (kind === 'position' && element) {
        Object.assign(element.values, { x: tag.x, y: tag.y });
      } else if (kind === 'graph') defaultType = tag.defaultedgetype;
      else if (kind === 'attributes') declaring = tag.class === 'edge' ? 'edge' : 'node';
      else if (kind === 'attribute') {
        title = tag.title ?? tag.id ?? '';
        titles[declaring].set(tag.id ?? '', title);
      }
    },
    close(kind, text) {
      if (kind === 'default') defaults[declaring][title] = text;
      const element = kind === 'node' || kind === 'edge' ? elements.pop() : undefined;
      if (!element) return;
      const { tag, values } = element;
      if (kind === 'node') graph.node(graph.id(tag.id, 'id'), values);
      else {
        // networkx puts an edge's own attribute named `type` here too.
        const type = /^(directed|undirected|mutual)$/.test(tag.type ?? '') ? tag.type : defaultType;
        const [source, target] = [graph.id(tag.source, 'source'), graph.id(tag.target, 'target')];
        graph.edge(source, target, type === 'directed', values);
      }
    },
  });
  return graph.finish('GEXF');
}
