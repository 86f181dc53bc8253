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
    'psql between prompts': `${PSQL.replace('*', "a || ''")}lab=# select 1 || 2;\n`,
    'DuckDB with other types': DUCKDB.replace('int32 ', 'hugeint'),
    'SQLite as a list':
      'sqlite> select * from e;\nsource|target|weight\nLee, Ann|Ben|2\nBen|Cleo|3\nCleo|Lee, Ann|\nsqlite> .quit\n',
    'Markdown with code and bold, far down a page':
      'Some words.\n\n'.repeat(20) + MARKDOWN.replace('| Ben | Cleo', '| `Ben` | **Cleo**'),
    'SQLite in columns':
      'source    target    weight\n--------  --------  ------\nLee, Ann  Ben       2\nBen       Cleo      3\nCleo      Lee, Ann\n',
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

test.each([
  'sqlite> select * from e;\nsource  target\n------  ------\na       b\nb       c\nsqlite> ',
  'SQL> select * from e;\n\nSOURCE TARGET\n------ ------\na      b\nb      c\n\n2 rows selected.\n',
  '# A tibble: 2 × 2\n  from  to\n  <chr> <chr>\n1 a     b\n2 b     c\n',
  'מקור,יעד\na,\u2068b\u2069\nb\u061c,c\n',
])('prompts, types and invisible marks make no nodes in %j', async (text) => {
  const read = await readText(text);
  expect([read.topology.ids, edgesOf(read)]).toEqual([
    ['a', 'b', 'c'],
    ['a-b', 'b-c'],
  ]);
});

test('a name in underlined columns may hold a space, and its first word is no row name', async () => {
  const text = 'source    target\n--------  ------\nNew York  Ulm\nSan Jose  Ulm\n';
  expect(await edges(text)).toEqual(['New York-Ulm', 'San Jose-Ulm']);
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
  [MYSQL.replace(/3 rows.*/, 'only showing top 3 rows'), 'line 10: rows were left out'],
  ['  from to\n0 a b\n.. ... ...\n99 b c\n', 'line 3: rows were left out'],
  ['  from to\n1 a b\n2 b c\n# ℹ 27 more rows\n', 'line 4: rows were left out'],
  [DUCKDB.replace('Lee, Ann', 'Lee, An…'), 'line 5: a cell was cut short'],
  [`${MARKDOWN}\n| Who | Town |\n|--|--|\n| Ben | Ulm |\n`, 'line 13: this looks like the header'],
  [MYSQL.replace('     3 |', ' three |'), 'line 7'],
])('what cannot be read whole is refused at its own line', async (text, message) => {
  await expect(readText(text)).rejects.toThrow(message);
});

test.each([
  [
    'psql',
    'lab=# select * from e;\n-[ RECORD 1 ]\nsource | a\ntarget | b\n-[ RECORD 2 ]\nsource | b\ntarget | c\n',
    /\\x off/,
  ],
  [
    'MySQL',
    `${'*'.repeat(27)} 1. row ${'*'.repeat(27)}\nsource: a\ntarget: b\n1 row in set\n`,
    /in place of \\G/,
  ],
  ['SQLite', 'source = a\r\ntarget = b\r\n\r\nsource = b\r\ntarget = c\r\n', /\.mode line/],
])('%s’s block for each record is refused by name', async (_, text, advice) => {
  await expect(edges(text)).rejects.toThrow(/a block of lines for each record/);
  await expect(edges(text)).rejects.toThrow(advice);
});

test('a terminal’s colours are no part of a name', async () => {
  const coloured = (text) => text.replace(/Ben|source|[─│]+/g, '\x1b[01;31m\x1b[K$&\x1b[m\x1b[K');
  for (const text of [CLEAN, PSQL, DUCKDB])
    expect(await edges(coloured(text))).toEqual(await edges(CLEAN));
  const json = '{"edges": [{"source": "Ann", "target": "Ben"}]}';
  expect(await edges(`\x1b[1;39m${coloured(json)}`)).toEqual(await edges(json));
});
