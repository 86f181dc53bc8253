import { expect, test } from 'vitest';
import { edgesOf, readText } from './samples';

const edges = async (text, options) => edgesOf(await readText(text, options));
const CLEAN = 'source,target,weight\n"Lee, Ann",Ben,2\nBen,Cleo,3\nCleo,"Lee, Ann",\n';

const MYSQL = `mysql> SELECT a || b AS source, target, weight
    -> FROM edges;
+----------+----------+--------+
| source   | target   | weight |
+----------+----------+--------+
| Lee, Ann | Ben      |      2 |
| Ben      | Cleo     |      3 |
| Cleo     | Lee, Ann |   NULL |
+----------+----------+--------+
3 rows in set (0.00 sec)

mysql> `;
const PSQL = `lab=# select * from edges;
  source  |  target  | weight
----------+----------+--------
 Lee, Ann | Ben      |      2
 Ben      | Cleo     |      3
 Cleo     | Lee, Ann |
(3 rows)

Time: 0.412 ms
`;
const DUCKDB = `┌──────────┬──────────┬────────┐
│  source  │  target  │ weight │
│ varchar  │ varchar  │ int32  │
├──────────┼──────────┼────────┤
│ Lee, Ann │ Ben      │      2 │
│ Ben      │ Cleo     │      3 │
│ Cleo     │ Lee, Ann │   NULL │
├──────────┴──────────┴────────┤
│ 3 rows             3 columns │
└──────────────────────────────┘
`;
const MARKDOWN = `## Our lab

Who knows whom, as of May.

| source | target | weight |
|:-------|:-------|-------:|
| Lee, Ann | Ben | 2 |
| Ben | Cleo | 3 |
| Cleo | Lee, Ann |

Ask Ben, or Cleo, for more.
`;

test.each(
  Object.entries({
    MySQL: MYSQL,
    psql: PSQL,
    'psql in Unicode and German': PSQL.replaceAll('|', '│')
      .replace(/^[-+]+$/m, (rule) => rule.replaceAll('-', '─').replaceAll('+', '┼'))
      .replace('rows', 'Zeilen'),
    'psql unaligned':
      'source|target|weight\nLee, Ann|Ben|2\nBen|Cleo|3\nCleo|Lee, Ann|\n(3 rows)\n',
    DuckDB: DUCKDB,
    SQLite: DUCKDB.replace(/.*varchar.*\n/, ''),
    Markdown: MARKDOWN,
    'Markdown without outer bars': MARKDOWN.replace(/^\| ?| ?\|$/gm, ''),
  }),
)('a table from %s gives the edges of its CSV', async (_, text) => {
  const expected = await edges(CLEAN);
  expect(expected).toHaveLength(3);
  for (const copy of [
    text,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    text.replace(/^/gm, '  '),
  ])
    expect(await edges(copy, { pasted: true })).toEqual(expected);
});

test('a box without a header keeps its first row', async () => {
  const box = '+---+---+\n| 1 | 2 |\n| 2 | 3 |\n| 3 | 1 |\n+---+---+\n';
  expect(await edges(box)).toEqual(['1-2', '2-3', '3-1']);
});

test('the row above the rule is the header, and is asked about if it names a node', async () => {
  expect(await edges(' a | b\n---+---\n x | y\n y | z\n(2 rows)\n')).toEqual(['x-y', 'y-z']);
  const doubtful = '| w | x |\n|---|---|\n| x | y |\n| y | z |\n';
  await expect(edges(doubtful)).rejects.toThrow('could be a header or an edge');
  expect(await edges(doubtful, { headerRow: 'none' })).toEqual(['w-x', 'x-y', 'y-z']);
});

test('a rule among the rows loses none of those above it', async () => {
  const text = 'source|target\na|b\nb|c\n---|---\nc|d\n';
  expect(await edges(text)).toEqual(['a-b', 'b-c', 'c-d']);
});

test.each([
  [MYSQL.replace('| Ben      | Cleo', '| Ben | Co | Cleo'), 'line 7: a cell holds a |'],
  [DUCKDB.replace(/│ Ben {6}│ Cleo.*/, '│  ·  │  ·  │  ·  │'), 'line 6: rows were left out'],
  [MYSQL.replace('     3 |', ' three |'), 'line 7'],
])('what cannot be read whole is refused at its own line', async (text, message) => {
  await expect(readText(text)).rejects.toThrow(message);
});
