import { type Column, type Export, pointAt } from './columns';

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** XML cannot hold most control characters in any form, so they become U+FFFD. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}

type Value = [key: string, value: number | string];

/** The values that one node or edge has, keyed by a prefix and the column's number. */
function valuesAt(columns: Column[], prefix: string, item: number): Value[] {
  const all = columns.map(({ values }, column): Value => [prefix + column, values[item]]);
  return all.filter(([, value]) => Number.isFinite(value));
}

function nodeValues({ nodeColumns, textColumns }: Export, node: number): Value[] {
  const texts = textColumns.map(
    ({ values }, column): Value => [`t${column}`, escaped(values[node])],
  );
  return [...valuesAt(nodeColumns, 'n', node), ...texts.filter(([, text]) => text !== '')];
}

/**
 * networkx refuses a graph that mixes one-way and two-way edges. Such a graph is written as
 * directed, with a `two_way` attribute where an edge also runs back.
 */
function edgeParts({ topology, edgeColumns }: Export) {
  const { source, target, twoWay, disabled } = topology;
  const directed = twoWay.includes(0);
  const flags = [
    { name: 'disabled', values: disabled },
    ...(directed ? [{ name: 'two_way', values: twoWay }] : []),
  ].filter(({ values }) => values.includes(1));
  const ids = topology.ids.map(escaped);
  return {
    ids,
    type: directed ? 'directed' : 'undirected',
    flagNames: flags.map(({ name }) => name),
    ends: (edge: number) => `source="${ids[source[edge]]}" target="${ids[target[edge]]}"`,
    values: (edge: number): Value[] => [
      ...valuesAt(edgeColumns, 'e', edge),
      ...flags.map(({ name, values }): Value => [name, String(values[edge] === 1)]),
    ],
  };
}

export function writeGraphml(graph: Export): string {
  const { topology, positions, nodeColumns, textColumns, edgeColumns } = graph;
  const edges = edgeParts(graph);
  const key = (id: string, owner: string, name: string, type: string) =>
    `  <key id="${id}" for="${owner}" attr.name="${escaped(name)}" attr.type="${type}"/>`;
  const data = (values: Value[]) =>
    values.map(([id, value]) => `<data key="${id}">${value}</data>`).join('');
  const nodeLine = (id: string, node: number) => {
    const values = nodeValues(graph, node);
    if (topology.labels[node]) values.push(['label', escaped(topology.labels[node])]);
    if (positions) values.push(...pointAt(positions, node).map((at, i): Value => ['xy'[i], at]));
    return `    <node id="${id}">${data(values)}</node>`;
  };
  return [
    DECLARATION,
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    key('label', 'node', 'label', 'string'),
    ...(positions ? ['x', 'y'] : []).map((axis) => key(axis, 'node', axis, 'float')),
    ...nodeColumns.map(({ name }, i) => key(`n${i}`, 'node', name, 'double')),
    ...textColumns.map(({ name }, i) => key(`t${i}`, 'node', name, 'string')),
    ...edgeColumns.map(({ name }, i) => key(`e${i}`, 'edge', name, 'double')),
    ...edges.flagNames.map((name) => key(name, 'edge', name, 'boolean')),
    `  <graph edgedefault="${edges.type}">`,
    ...edges.ids.map(nodeLine),
    ...Array.from(
      topology.source,
      (_, edge) => `    <edge ${edges.ends(edge)}>${data(edges.values(edge))}</edge>`,
    ),
    '  </graph>',
    '</graphml>\n',
  ].join('\n');
}

export function writeGexf(graph: Export): string {
  const { topology, positions, nodeColumns, textColumns } = graph;
  // GEXF has a place of its own for the weight.
  const edgeColumns = graph.edgeColumns.filter(({ name }) => name !== 'weight');
  const edges = edgeParts({ ...graph, edgeColumns });
  const attribute = (id: string, name: string, type: string) =>
    `      <attribute id="${id}" title="${escaped(name)}" type="${type}"/>`;
  const attvalues = (values: Value[]) => {
    const tags = values.map(([id, value]) => `<attvalue for="${id}" value="${value}"/>`);
    return tags.length > 0 ? `<attvalues>${tags.join('')}</attvalues>` : '';
  };
  const nodeLine = (id: string, node: number) => {
    const [x, y] = positions ? pointAt(positions, node) : [];
    const position = positions ? `<viz:position x="${x}" y="${y}" z="0"/>` : '';
    const label = escaped(topology.labels[node]) || id;
    return `      <node id="${id}" label="${label}">${attvalues(nodeValues(graph, node))}${position}</node>`;
  };
  const edgeLine = (edge: number) => {
    const weight = topology.fields.weight?.[edge];
    const weighted = Number.isFinite(weight) ? ` weight="${weight}"` : '';
    return `      <edge id="${edge}" ${edges.ends(edge)}${weighted}>${attvalues(edges.values(edge))}</edge>`;
  };
  return [
    DECLARATION,
    '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">',
    `  <graph mode="static" defaultedgetype="${edges.type}">`,
    '    <attributes class="node">',
    ...nodeColumns.map(({ name }, i) => attribute(`n${i}`, name, 'double')),
    ...textColumns.map(({ name }, i) => attribute(`t${i}`, name, 'string')),
    '    </attributes>',
    '    <attributes class="edge">',
    ...edgeColumns.map(({ name }, i) => attribute(`e${i}`, name, 'double')),
    ...edges.flagNames.map((name) => attribute(name, name, 'boolean')),
    '    </attributes>',
    '    <nodes>',
    ...edges.ids.map(nodeLine),
    '    </nodes>',
    '    <edges>',
    ...Array.from(topology.source, (_, edge) => edgeLine(edge)),
    '    </edges>',
    '  </graph>',
    '</gexf>\n',
  ].join('\n');
}
