import { columnKey } from '../table';

const words = (...lines: string[]) => new Set(lines.join(' ').split(' ').map(columnKey));

/** Words for an edge's first and second end. */
const ENDS = [
  words('source src from sender origin'),
  words('target trg tgt dst dest destination to receiver recipient'),
];
/** The same in other languages, and English words that often mean something else, such as a time. */
const LOOSE_ENDS = [
  words(
    'start tail u i ego follower caller payer parent who mentor lender seller teacher author client',
    'von wer ausgang quelle absender ursprung de depuis origine expéditeur départ desde origen fuente remitente',
    'origem fonte da sorgente mittente van bron från fra källa kilde od z źródło zdroj mistä lähde',
    'kaynak kimden honnan forrás dari sumber от из откуда источник отправитель від από من المصدر مصدر מקור',
    '源 起点 来源 源节点 从 发送方 发件人 始点 送信元 送信者 출발 소스',
  ),
  words(
    'end head v j alter followee followed callee payee child whom mentee borrower buyer student server',
    'nach wen wem eingang zu an ziel ende empfänger à vers cible destinataire arrivée a hacia hasta destino objetivo',
    'destinatario para alvo destinazione naar doel till til mål do cel cíl mihin kohde',
    'hedef kime hova cél ke tujuan к до в куда цель получатель προς إلى الهدف هدف יעד',
    '目标 终点 目标节点 到 接收方 收件人 終点 宛先 送信先 受信者 도착 대상',
  ),
];
const ORDINALS = ['01', '12', 'ab', 'xy'];

/** Words for a node or its id. They add nothing to a heading such as `source_node_id`. */
const NODE = words(
  'node id pub key pubkey vertex peer knoten nœud noeud sommet nodo nó knoop węzeł uzel düğüm',
  'узел вершина 节点 ノード 노드',
);
const NAME = words('name alias label nom nombre nome naam nazwa имя 名称 名前');
/** Words for the node at the other end. */
const NEIGHBOUR = words(
  'peer peers friend friends neighbour neighbours neighbor neighbors contact partner parent',
  'connection connections nachbar nachbarn freund voisin ami vecino amigo сосед',
);
const PERSON = words(
  'person user member actor benutzer personne persona usuario city town station stadt ort ville ciudad',
);
const INDEX = words('index idx row no nr num n° unnamed0 rownames');
const TOTAL = words(
  'total totals grandtotal sum summe gesamt totaal totale somme suma summa razem итого всего 合计 合計',
);
const NO_WEIGHT = words('id year date time jahr datum année año fecha anno');

const GLUED =
  /^(source|src|from|sender|origin|start|tail|target|dst|dest|destination|to|receiver|recipient|end|head|node)(node|[12ab])?(id|pub)?$/;

/** `fromNodeId`, `from_node_id` and `FROMNODEID` are all from, node, id. */
function wordsOf(heading: string): string[] {
  const parts = GLUED.exec(columnKey(heading))?.slice(1);
  const spaced = heading.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  return parts?.filter(Boolean) ?? spaced.match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

export interface NamedEnds {
  source: number;
  target: number;
  /** 'plain' English such as source and target, other 'words', or 'numbered' as in Peer 1, Peer 2. */
  kind: 'plain' | 'words' | 'numbered';
  /** They say no more than which end is which, unlike `source_port` or `fee1`. */
  isBare: boolean;
}

/** Wider tables are matrices, and every two of their columns would make a pair. */
const MOST_COLUMNS = 200;

/** The pairs of headings that differ only in which end they name, the likeliest first. */
export function namedEnds(headings: string[]): NamedEnds[] {
  const columns = headings.slice(0, MOST_COLUMNS).map((heading) => {
    const all = wordsOf(heading);
    return { all, telling: all.filter((word) => !NODE.has(word)) };
  });
  const pairs = columns.flatMap((a, source) =>
    columns.flatMap((b, target): NamedEnds[] => {
      if (a.telling.length !== b.telling.length) return [];
      const differing = a.telling.flatMap((word, i) =>
        word === b.telling[i] ? [] : [[word, b.telling[i]]],
      );
      if (differing.length !== 1) return [];
      const [first, second] = differing[0];
      const ends = { source, target, isBare: a.telling.length === 1 };
      const among = (lists: Set<string>[]) => [lists[0].has(first), lists[1].has(second)];
      const [plain, loose] = [among(ENDS), among(LOOSE_ENDS)];
      if (plain[0] && plain[1]) return [{ ...ends, kind: 'plain' }];
      if ((plain[0] || loose[0]) && (plain[1] || loose[1])) return [{ ...ends, kind: 'words' }];
      const isNumbered = a.all.length > 1 && ORDINALS.includes(first + second);
      return isNumbered ? [{ ...ends, kind: 'numbered' }] : [];
    }),
  );
  const rank = ({ kind, isBare, source, target }: NamedEnds) => {
    const isExact = columnKey(headings[source] + headings[target]) === 'sourcetarget';
    const isOfNodes = kind === 'numbered' && isBare;
    return (isBare ? 0 : 4) + (isExact ? 0 : kind === 'plain' ? 1 : isOfNodes ? 2 : 3);
  };
  return pairs.sort((a, b) => rank(a) - rank(b));
}

/** The headings that tools write. Beside them, only a known heading is a weight. */
export const isStandardSource = (heading: string) =>
  /^((source|src|from|sender|origin|start|tail)(node)?(id)?|node[1a](pub|id)?)$/.test(
    columnKey(heading),
  );

export const namesEndsPlainly = (headings: string[]) => namedEnds(headings)[0]?.kind === 'plain';

const consistsOf = (heading: string, ...lists: Set<string>[]) => {
  const all = wordsOf(heading);
  return all.length > 0 && all.every((word) => lists.some((list) => list.has(word)));
};

export const namesId = (heading: string) =>
  consistsOf(heading, NODE) || columnKey(heading) === 'publickey';
export const namesName = (heading: string) => consistsOf(heading, NODE, NAME);
export const namesNeighbour = (heading: string) =>
  wordsOf(heading).some((word) => NEIGHBOUR.has(word));
export const namesNodes = (heading: string) =>
  consistsOf(heading, NODE, NAME, NEIGHBOUR, PERSON, ...ENDS);
export const namesIndex = (heading: string) =>
  columnKey(heading) === '' || INDEX.has(columnKey(heading));
export const namesTotal = (cell = '') => TOTAL.has(columnKey(cell));
export const mayNameWeight = (heading: string) =>
  !wordsOf(heading).some((word) => NO_WEIGHT.has(word));
