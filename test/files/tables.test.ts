import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reversesOf } from '../../src/engine/files/tables/reverses';
import { edgesOf, readText } from './samples';

/** Such as `a-b:2 b>c`. */
const edges = async (text, options = {}) =>
  edgesOf(await readText(text, options))
    .join(' ')
    .replaceAll(' weight=', ':');

const PEOPLE = ['Anna,Ben', 'Ben,Cleo', 'Cleo,Dev', 'Dev,Anna'];
const RING = 'Anna-Ben Ben-Cleo Cleo-Dev Dev-Anna';
const rows = (row) => PEOPLE.map(row).join('\n');

describe('a header', () => {
  test.each([
    ...['Von,Nach', 'Absender,Empfänger', 'De,À', 'Origen,Destino', 'Da,A', 'Van,Naar', 'Od,Do'],
    ...['Откуда,Куда', '发件人,收件人', '送信元,宛先', 'Kaynak,Hedef', 'ผู้ส่ง,ผู้รับ', 'מקור,יעד'],
    ...['Peer A,Peer B', 'Knoten 1,Knoten 2', 'user_id1,user_id2', 'V1,V2', 'X1,X2', 'u,v', '0,1'],
    ...['Name,Name', 'Name,Friend', 'Person,Knows', 'Node,Peer', 'Node,Neighbour', 'id,parent'],
    ...['from_city,to_city', 'Source IP,Destination IP', 'FromNodeId,ToNodeId', 'hither,thither'],
    ...['MENTOR,PUPIL', '# from,to', '# Von,Nach', 'Column1,Column2', 'node_x,node_y'],
  ])('%s is no edge, with or without a title, whatever the separator', async (header) => {
    for (const title of ['', 'Our lab\n', 'Lab network, 2026\n\n', 'Lab,\nSpring term,\n,\n']) {
      if (title && header[0] === '#') continue;
      for (const separator of [',', ';', '\t']) {
        const table = `${header}\n${PEOPLE.join('\r\n')}`.replaceAll(',', separator);
        const heading = title.replace(/,$/gm, separator);
        const found = await edges(heading + table).catch((error) => error.message);
        // A title of two cells makes a second candidate, and only known words then tell which.
        if (!/, 2026/.test(title) || separator !== ',' || !found.includes('--header-row')) {
          expect(found, heading + table).toBe(RING);
        }
      }
    }
  });

  test.each([
    ['Hüben,Drüben\n1,2\n2,3', '1-2 2-3'],
    ['Hüben,Drüben\nA,B\nB,C', 'A-B B-C'],
    ['Hüben,Drüben\nn1,n2\nn2,n3', 'n1-n2 n2-n3'],
    ['Hüben,Drüben\n10.0.0.1,10.0.0.2\n10.0.0.2,10.0.0.3', '10.0.0.1-10.0.0.2 10.0.0.2-10.0.0.3'],
    ['Hüben;Drüben;Stärke\nAnna;Ben;1,5\nBen;Cy;2', 'Anna-Ben:1.5 Ben-Cy:2'],
    ['Gewicht;Nach;Von\n3;Ben;Anna\n2;Cy;Ben', 'Anna-Ben:3 Ben-Cy:2'],
    ['Von,Nach,Jahr\nAnna,Ben,2020\nBen,Cy,2021', 'Anna-Ben Ben-Cy'],
    ['source,target\nsource,a\na,b', 'source-a a-b'],
    ['node1,node2,km\nnode1,node2,4\nnode2,node3,5', 'node1-node2 node2-node3'],
    ['Links from Anna to Ben\nAnna Ben\nBen Cy', 'Anna-Ben Ben-Cy'],
    ['Network lab 2026\na b\nb c', 'a-b b-c'],
    ['Lab network, 2026\nAnna,Ben,1\nBen,Cy,2', 'Anna-Ben:1 Ben-Cy:2'],
    ['Lab, 2026\nAnna Ben 1,5\nBen Cy 2,5', 'Anna-Ben:1.5 Ben-Cy:2.5'],
    ['Author:,Anna\nDate:,2026-01-02\nsource,target\nAnna,Ben\nBen,Cy', 'Anna-Ben Ben-Cy'],
    ['| from | to |\n|---|---|\n| a | b |\n| b | c |', 'a-b b-c'],
    [';;\n;Lab;\n;Hüben;Drüben\n;A;B\n;B;C', 'A-B B-C'],
  ])('%j gives %s', async (text, expected) => {
    expect(await edges(text)).toBe(expected);
  });
});

test.each([
  [PEOPLE.join('\n'), RING],
  ['Anna,Ben', 'Anna-Ben'],
  ['a b', 'a-b'],
  ['a,b\nc,d', 'a-b c-d'],
  ['x,y\na,b\nb,c', 'x-y a-b b-c'],
  ['0 1\n2 3\n3 4', '0-1 2-3 3-4'],
  ['0,1,2\n1,2,5\n2,0,3', '0-1:2 1-2:5 2-0:3'],
  ['0 1 5\n1 2 3\n2 3 4\n3 0 1', '0-1:5 1-2:3 2-3:4 3-0:1'],
  ['node1,node2\nnode2,node3', 'node1-node2 node2-node3'],
  ['node1,node2\nnode3,node4\nnode4,node5', 'node1-node2 node3-node4 node4-node5'],
  ['Peer A,Peer B\nPeer C,Peer D', 'Peer A-Peer B Peer C-Peer D'],
  ['Xena,Yuri,1\nAnna,Ben,2', 'Xena-Yuri:1 Anna-Ben:2'],
  ['hub,1\nhub,2\n1,2', 'hub-1 hub-2 1-2'],
  ['node,a\nnode,b', 'node-a node-b'],
  ['Anna Ben\nAnna Cy', 'Anna-Ben Anna-Cy'],
  ['a b 2\nb c', 'a-b:2 b-c'],
  ['1 2 7\n2 3', '1-2:7 2-3'],
  ['Lab - north,Lab - south\nLab - south,Ben', 'Lab - north-Lab - south Lab - south-Ben'],
  ['a,b,friend\nb,c,foe', 'a-b b-c'],
  ['a\tknows\tb\nb\tknows\tc', 'a-b b-c'],
  ['5 6 1 1700000000\n6 7 2 1700000001', '5-6:1 6-7:2'],
  ['a,b,2026-01-02\nb,c,2026-01-03', 'a-b b-c'],
  ['0,Anna,Ben\n1,Ben,Cy', 'Anna-Ben Ben-Cy'],
])('without a header, %j keeps its first edge', async (text, expected) => {
  expect(await edges(text)).toBe(expected);
});

test('a first edge whose node comes again only far down is an edge', async () => {
  const filler = Array.from({ length: 200 }, (_, i) => `n${i},n${i + 1}`);
  const { report } = await readText(['Anna,Ben', ...filler, 'n1,Anna'].join('\n'));
  expect(report.channels).toBe(202);
});

test.each([
  ['pandas', `,hither,thither\n${rows((pair, i) => `${i},${pair}`)}`],
  ['pandas, without names', `,0,1\n${rows((pair, i) => `${i},${pair}`)}`],
  ['pandas, saved twice', `,Unnamed: 0,a,b\n${rows((pair, i) => `${i},${2 * i},${pair}`)}`],
  [
    'write.csv2',
    `"";"from";"to"\n${rows((pair, i) => `"${i + 1}";"${pair.replace(',', '";"')}"`)}`,
  ],
  ['write.table', `"V1" "V2"\n${rows((pair, i) => `"${i + 1}" "${pair.replace(',', '" "')}"`)}`],
  ['write.table, unquoted', `from to\n${rows((pair, i) => `${i + 1} ${pair.replace(',', ' ')}`)}`],
  [
    'a printed data frame',
    `  source target\n${rows((pair, i) => `${i}  ${pair.replace(',', '  ')}`)}`,
  ],
  ['pandas, with the index last', `u,v,\n-,-,\n${rows((pair, i) => `${pair},${i}`)}`],
  ['a spreadsheet', `Nr.,Hüben,Drüben\n${rows((pair, i) => `${i + 1},${pair}`)}`],
  ['a spreadsheet, with #', `#,Hüben,Drüben\n${rows((pair, i) => `${i + 1},${pair}`)}`],
  ['a database', `id,caller,callee\n${rows((pair, i) => `${i + 7},${pair}`)}`],
  ['a log', `day,hither,thither,note\n${rows((pair) => `2026-01-02,${pair},ok`)}`],
  [
    'a table with times',
    `hither,thither,start,end\n${rows((pair, i) => `${pair},9:0${i},9:1${i}`)}`,
  ],
])('the columns of %s are found', async (_, text) => {
  expect(await edges(text)).toBe(RING);
});

test('row names above numbered nodes are no nodes', async () => {
  expect(await edges('"V1" "V2"\n"1" 5 6\n"2" 6 7')).toBe('5-6 6-7');
  expect(await edges('   from  to\n0     5   6\n1     6   7')).toBe('5-6 6-7');
  expect(await edges(',0,1\n0,5,6\n1,6,7')).toBe('5-6 6-7');
  expect(await edges(',0,1\n0,0,1\n1,1,2\n2,2,3')).toBe('0-1 1-2 2-3');
  expect(await edges('id,a,b\n1,5,6\n2,6,7', { columns: 'a,b' })).toBe('5-6 6-7');
});

test.each([
  ['a -> b\nb->c\nd <- c', 'a>b b>c c>d'],
  ['Our lab\nAnna <-> Ben: 2\nBen → New York', 'Anna-Ben:2 Ben>New York'],
  ['a -- b 3\nb - c', 'a-b:3 b-c'],
  ['a-b\nb-c', 'a-b b-c'],
  ['1 -> 2\n2 -> 3, 4', '1>2 2>3 2>4'],
  ['Node 1 -> Node 2', 'Node 1>Node 2'],
  ['a -> b -> c', 'a>b b>c'],
  ['a: b c\nb: a\nc: a', 'a-b a-c'],
  ['Anna Lee: Ben, Cy Young\nBen:', 'Anna Lee-Ben Anna Lee-Cy Young'],
  ['a b c\nb c\nc d', 'a-b a-c b-c c-d'],
  ['node,neighbours\na,"b, c"\nb,a\nc,a', 'a-b a-c'],
  ["node;peers\na;['b', 'c']\nb;['c']", 'a-b a-c b-c'],
  ['Name,Friend 1,Friend 2\nAnna,Ben,Cy\nBen,Cy,\nCy,Dev,', 'Anna-Ben Anna-Cy Ben-Cy Cy-Dev'],
  [',a,b\na,0,1\nb,1,0', 'a-b'],
  ['Lab\nWho;a;b;c\na;;x;\nb;x;;x\nc;;x;', 'a-b b-c'],
  [',a,b,c\nb,3,0,2\na,0,3,0\nc,0,2,0', 'b-a:3 b-c:2'],
  [',0,1,2\n0,0.0,1.0,0.0\n1,1.0,0.0,1.0\n2,0.0,1.0,0.0', '0-1 1-2'],
  ['"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0', '1-2 2-3'],
  ['"a" "b" "c"\n"a" 0 1 0\n"b" 1 0 1\n"c" 0 1 0', 'a-b b-c'],
  ['a,b,c\n0,1,0\n1,0,1\n0,1,0', 'a-b b-c'],
  ['0,1,2,3\n0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0', '0-1 1-2 2-3'],
  ['a,0,1,0\nb,1,0,1\nc,0,1,0', 'a-b b-c'],
  ['0 2 0 0\n0 0 3 0\n0 0 0 4\n0 0 0 0', '0-1:2 1-2:3 2-3:4'],
  ['0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0', '0>1 1>2 2>3 3>0'],
  [
    '%%MatrixMarket matrix coordinate real general\n% made up\n3 3 2\n1 2 0.5\n3 2 2',
    '1>2:0.5 3>2:2',
  ],
])('the layout of %j is clear: %s', async (text, expected) => {
  expect(await edges(text)).toBe(expected);
});

test('a matrix with more rows than are looked at is read whole', async () => {
  const entry = (i, j) => Number((i + 1) % 80 === j || (j + 1) % 80 === i).toExponential(18);
  const grid = Array.from({ length: 80 }, (_, i) =>
    Array.from({ length: 80 }, (_, j) => entry(i, j)),
  );
  const { report } = await readText(grid.map((row) => row.join(' ')).join('\n'));
  expect(report).toMatchObject({ format: 'Adjacency matrix', nodes: 80, channels: 80 });
});

test.each([
  ['a,b,1\nb,a,5\nb,c,2\nc,b,2', 'a>b:1 b>a:5 b>c:2 c>b:2'],
  ['from,to,scid\na,b,1\nb,a,1\nb,c,2\nc,d,3', 'a>b b>a b>c c>d'],
  ['from,to,ppm\na,b,1\nb,a,2\nb,c,3', 'a>b feePpm=1 b>a feePpm=2 b>c feePpm=3'],
  ['from,to,scid,ppm\na,b,1,1\nb,c,2,3', 'a-b feePpm=1 b-c feePpm=3'],
  ['a,b,1\nb,a,2\nb,c,1\nc,d,1\nd,e,1', 'a-b:1 b-a:2 b-c:1 c-d:1 d-e:1'],
  ['a,b\nb,a\nb,c', 'a-b b-a b-c'],
  [
    'node1_pub,node2_pub,node1_policy.fee_base_msat,node2_policy.fee_base_msat\na,b,7.0,',
    'a>b baseFeeMsat=7 feePpm=0 timelockBlocks=0 minHtlcMsat=0',
  ],
])('the direction of %j is clear: %s', async (text, expected) => {
  expect(await edges(text)).toBe(expected);
});

describe('an ambiguous table', () => {
  const UNKNOWN_WORDS = `Mentor,Pupil\n${PEOPLE.join('\n')}`;
  const SQUARE = '0,1,0\n1,0,1\n0,1,0';
  const RAGGED = '0 1 2\n1 2\n2 3';
  const UNEVEN = 'a,b,1\nb,a,5\nb,c,2';
  const WIDE = 'p,q,r\n0,5,6\n1,6,7\n2,7,5';

  test.each([
    [UNKNOWN_WORDS, '--header-row 1 or --header-row none', { headerRow: 1 }, RING],
    [UNKNOWN_WORDS, 'could be a header or an edge', { headerRow: 'none' }, `Mentor-Pupil ${RING}`],
    [UNKNOWN_WORDS, 'Line 1', { columns: 'Pupil,Mentor' }, 'Ben-Anna Cleo-Ben Dev-Cleo Anna-Dev'],
    [UNKNOWN_WORDS, 'Line 1', { headerRow: 'none', skipLines: 2 }, 'Ben-Cleo Cleo-Dev Dev-Anna'],
    ['start,end\nstart,a\na,end', '--header-row', { headerRow: 'none' }, 'start-end start-a a-end'],
    ['A,B,km\nA,B,3\nB,C,4', '--header-row', { headerRow: 1 }, 'A-B:3 B-C:4'],
    [SQUARE, '--layout matrix or --layout edges', { layout: 'matrix' }, '0-1 1-2'],
    [RAGGED, '--layout adjacency or --layout edges', { layout: 'adjacency' }, '0-1 0-2 1-2 2-3'],
    [RAGGED, 'adjacency list', { layout: 'edges' }, '0-1:2 1-2 2-3'],
    [UNEVEN, '--directed or --undirected', { directed: true }, 'a>b:1 b>a:5 b>c:2'],
    [UNEVEN, 'both ways round', { directed: false }, 'a-b:1 b-a:5 b-c:2'],
    ['a: b c\nb: a', '--directed', { directed: true }, 'a>b a>c b>a'],
    [WIDE, '--columns', { columns: [2, 3] }, '5-6 6-7 7-5'],
    [WIDE, '--columns', { columns: 'q, r, p' }, '5-6:0 6-7:1 7-5:2'],
    ['who,what,price\nAnna,tea,3\nBen,jam,4', '--columns', { columns: '1,2' }, 'Anna-tea Ben-jam'],
    [',x,y,z\na,0,1,0\nb,1,1,0', '--columns', { columns: '1,3' }, 'a-1 b-1'],
    ['0,0,1\n1,0,2\n2,1,2\n3,1,3', '--columns', { columns: '2,3' }, '0-1 0-2 1-2 1-3'],
    ['0,1\n0,1\n1,2', '--header-row', { headerRow: 1 }, '0-1 1-2'],
    ['4 3\n1 2\n2 3\n3 4', '--skip-lines 1', { skipLines: 1 }, '1-2 2-3 3-4'],
    ['Alice Smith', 'just text', { headerRow: 'none' }, 'Alice-Smith'],
  ])('%j asks about %s, and %j settles it', async (text, asked, options, expected) => {
    await expect(readText(text)).rejects.toThrow(asked);
    expect(await edges(text, options)).toBe(expected);
  });

  test('comes with its likeliest reading, which can be confirmed', async () => {
    const { table } = await readText(`Lab\n${UNKNOWN_WORDS}`).catch((error) => error);
    expect(table).toMatchObject({ separator: 'comma', layout: 'edges', source: 0, target: 1 });
    expect(table.rows[1]).toEqual({ line: 2, cells: ['Mentor', 'Pupil'] });
    expect(table.doubts.map(({ about }) => about)).toEqual(['headerRow']);
    const { report } = await readText(`Lab\n${UNKNOWN_WORDS}`, { confirmed: true });
    expect(report.table).toEqual(table);
  });
});

test('every guess is among the assumptions', async () => {
  const { report } = await readText('Lab\nHüben;Drüben;km;Notiz\nA;B;3;gut\nB;C;4;');
  expect((await readText('from,to\nAna,Ben\nben,Cy')).report.assumptions).toContain(
    'Took "Ben" and "ben" for different nodes.',
  );
  expect(report.assumptions).toEqual([
    'Every edge was read as two-way.',
    'Took line 2 for a header.',
    'Edges join "Hüben" and "Drüben".',
    'Took "km" for the weight.',
    'Columns not used: "Notiz".',
  ]);
  expect((await readText('source,target\na,b', { directed: false })).report.assumptions).toEqual(
    [],
  );
});

test.each([
  [{ columns: 'a,z' }, /no column "z".*1 to 2/],
  [{ columns: '1,1' }, /different columns/],
  [{ headerRow: 9 }, /line 9: this line is empty/],
  [{ headerRow: 'first' }, /--header-row must be a line number or none/],
  [{ layout: 'grid' }, /--layout must be one of edges, adjacency, matrix/],
  [{ layout: 'matrix' }, /square/],
])('the choice %j is refused', async (options, message) => {
  await expect(readText('a,b\n1,2\n2,3\n3,4', { headerRow: 1, ...options })).rejects.toThrow(
    message,
  );
});

test.each([
  'Alice Smith',
  'Smith, Alice',
  'Alice Smith\nBob Jones',
  'Alice Smith\nBob Smith',
  'Hello, world',
  '52.52, 13.40',
  '555 0100',
  'well-known',
  'https://example.org/a?b=c',
  'Subject: lunch today\nFrom: Bob',
  'the cat sat on the mat.\nsat the dog on the cat, too?',
  'Dear Bob,\nsee you at noon\nBest wishes\nAlice',
  'milk 2\neggs 12\nbread 1',
  'Item,Price\nmilk,2\neggs,12',
  'const x = () => 1',
  'Meeting - Monday',
])('the pasted text %j never becomes a network', async (text) => {
  await expect(readText(text, { pasted: true })).rejects.toThrow(/no network|Add /);
});

test.each([
  ['a b\nb c', 'a-b b-c'],
  ['hub a\nhub b', 'hub-a hub-b'],
  ['Anna -> Ben', 'Anna>Ben'],
  ['from,to\nAnna,Ben', 'Anna-Ben'],
  [PEOPLE.join('\n'), RING],
])('the pasted text %j is a network', async (text, expected) => {
  expect(await edges(text, { pasted: true })).toBe(expected);
});

test('each edge is paired with a reverse as long as one is left', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 30 }), (arcs) => {
      const [source, target] = [0, 1].map((end) => arcs.map((arc) => arc[end]));
      const reverses = reversesOf(source, target, 5);
      arcs.forEach(([a, b], arc) => {
        const other = reverses[arc];
        if (other >= 0) expect([arcs[other], reverses[other]]).toEqual([[b, a], arc]);
        else if (a !== b)
          expect(arcs.some(([c, d], i) => c === b && d === a && reverses[i] < 0)).toBe(false);
      });
    }),
    { seed: 1 },
  );
});

describe('what a tool adds to a table', () => {
  test.each([
    ['source,target\n0,1.0\n1,2.0\n2,0.0\n3,', '0-1 1-2 2-0'],
    ['source,target\n1.0,1\n1,2\n2,1.0', '1.0-1 1-2 2-1.0'],
    ['"from","to"\n"Anna","Ben"\n"Cy",NA\n"Dev",NA\nNA,"Eve"', 'Anna-Ben'],
    ['from,to\nAnna,Nan\nNan,None\nBen,NULL', 'Anna-Nan Nan-None'],
    ['from,to\nEU,NA\nNA,SA', 'EU-NA NA-SA'],
    ['From;To\nAnna;Ben\nBen;Cy\nTotal;2', 'Anna-Ben Ben-Cy'],
    ['Von;Nach;Kosten\nAnna;Ben;1\nBen;Cy;2\nSumme;;3', 'Anna-Ben:1 Ben-Cy:2'],
    ['From,To,Cost\nShell,BP,1\nTotal,BP,2', 'Shell-BP:1 Total-BP:2'],
    [',A,B,C,Total\nA,0,1,0,1\nB,1,0,1,2\nC,0,1,0,1\nTotal,1,2,1,4', 'A-B B-C'],
    ['from,to\nAnna\u200b,Ben\n\u200eBen,Cy', 'Anna-Ben Ben-Cy'],
    ['from,to,direction\nAnna,Ben,one-way\nBen,Cy,both', 'Anna>Ben Ben-Cy'],
    ['from,to,oneway\nAnna,Ben,True\nBen,Cy,False', 'Anna>Ben Ben-Cy'],
    ['from,to\nnode,Ben\n\nnode,Cy', 'node-Ben node-Cy'],
    ['From,To,Cost (EUR)\nAnna,Ben,2\nBen,Cy,3', 'Anna-Ben:2 Ben-Cy:3'],
  ])('%j has the edges %s', async (text, expected) => {
    expect(await edges(text)).toBe(expected);
  });

  test.each([
    ['from,to\nAnna,Ben\nBen,Cy\n\nname,country\nAnna,DE', 'line 5: this looks like the header'],
    [
      'id,label\n1,Anna\n2,Ben\n3,Cy\n\nsource,target\n1,2\n2,3',
      'line 6: this looks like the header',
    ],
    ['from,to\n1.23457E+17,2.34568E+17', 'a spreadsheet has rounded the id'],
    [',E1,E2,E3\nAnna,1,0,1\nBen,0,1,1\nCy,1,1,0', '--columns'],
  ])('%j is refused with its cause', async (text, cause) => {
    expect(await edges(text).catch(String)).toContain(cause);
  });

  test('ids that differ only in leading zeros are pointed out', async () => {
    const { report } = await readText('from,to\n001,2\n002,1');
    expect(report.assumptions).toContain('Took "2" and "002" for different nodes.');
  });

  test('a row with a missing end keeps its other node', async () => {
    const { topology } = await readText('from,to\nAnna,Ben\nCy,NA\nNA,Dev\nNA,NA');
    expect(topology.ids).toEqual(['Anna', 'Ben', 'Cy', 'Dev']);
  });

  test.each([
    'Person,Knows,Since\nAnna,Ben,2010\nBen,Cy,1999\nCy,Anna,2021',
    '7 8 1082040961\n8 9 1082155839\n9 7 1082414391',
  ])('times are not taken for weights unasked: %j', async (text) => {
    expect(await edges(text).catch(String)).toContain('--columns 1,2,3 or --columns 1,2,none');
    expect(await edges(text, { columns: '1,2,none' })).not.toContain(':');
    expect(await edges(text, { columns: '1,2,3' })).toContain(':');
  });

  test('a first line of 0,1 is asked about where it stands apart, and else is declared', async () => {
    expect(await edges('0,1\n10,11\n11,12').catch(String)).toContain('--header-row 1');
    expect(await edges('0,1\n10,11\n11,12', { headerRow: 1 })).toBe('10-11 11-12');
    const { report } = await readText('0,1\n1,2\n2,0');
    expect(report.assumptions).toContain('Took line 1, "0,1", for data and not for a header.');
  });
});

test.each([
  [
    '# Directed graph (each unordered pair of nodes is saved once)\n# FromNodeId\tToNodeId',
    {},
    '1>2 2>3',
  ],
  ['% asym unweighted\n% 2 3 3', {}, '1>2 2>3'],
  ['% asym unweighted', { directed: false }, '1-2 2-3'],
  ['# Undirected graph', {}, '1-2 2-3'],
  ['% sym unweighted', {}, '1-2 2-3'],
])('the comment %j, with %j, gives %s', async (comments, options, expected) => {
  expect(await edges(`${comments}\n1\t2\n2\t3\n`, options)).toBe(expected);
});
