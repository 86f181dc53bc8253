import type { Page } from '@playwright/test';
import type { Focus } from '../../src/engine/scenario/focus';
import type { Settings } from '../../src/engine/schemes/settings';
import { CLIENTS_QUESTION } from '../../src/report/results/node';
import { generated, handIns, type Input, preset, snapshot, trace } from './inputs';

export interface Feature {
  name: string;
  /** The small one, and then the large one. */
  inputs: Input[];
  /** What a saved scenario holds beside its network. */
  settings?: Partial<Settings>;
  adversaries?: string;
  view?: Focus['view'];
  /** The library's function, which is also the command; and its options, which are also flags. */
  call: 'analyze' | 'node' | 'nodes' | 'linked' | 'sweep' | 'disclose' | 'grade';
  options?: Record<string, string | number | true>;
  /** Where the page opens the files, and what is then done to ask for the same. */
  tab?: string;
  /** Present once the page has answered, if that is not the sentence of a result. */
  answer?: string;
  gesture?(page: Page): Promise<unknown>;
}

/** A feature on one input. */
export type Trial = Feature & { files: string[] };

const SNAPSHOTS = [
  snapshot('2018', 'lnd_describegraph_2018-05-10.json'),
  snapshot('2020', 'cloth_2020_edges_ln.csv', 'cloth_2020_channels_ln.csv'),
];
/** Smaller, and with addresses. */
const EARLY_SNAPSHOTS = [
  SNAPSHOTS[0],
  snapshot('2019', 'cln_listchannels_2019-01-18.json.xz', 'cln_listnodes_2019-05-14.json.xz'),
];
const PEERS = [generated('k-out:150:8'), generated('k-out:1500:8')];
const TRACES = [trace(50, 40), trace(200, 120)];

const click = (text: string) => (page: Page) => page.getByText(text, { exact: true }).click();

export const FEATURES: Feature[] = [
  {
    name: 'The timelock, with 5,000 wallets',
    inputs: SNAPSHOTS,
    settings: { about: 'recipient', wallets: 5000 },
    call: 'analyze',
  },
  {
    name: 'My node under each client, and who sees it alone',
    inputs: SNAPSHOTS,
    view: 'node',
    call: 'node',
    options: { alone: true, clients: true },
    gesture: click(CLIENTS_QUESTION),
  },
  {
    name: 'The node table, and groups by subnet',
    inputs: EARLY_SNAPSHOTS,
    call: 'nodes',
    options: { groupBy: 'address/16' },
    gesture: click('Groups'),
  },
  {
    name: 'Five greedy Sybil channels',
    inputs: EARLY_SNAPSHOTS,
    settings: { sybils: 1, sybilLinks: 5, sybilTargets: 'greedy' },
    call: 'analyze',
  },
  {
    name: 'Dandelion++, over all transactions',
    inputs: PEERS,
    settings: { scheme: 'dandelion++' },
    adversaries: 'random:5%',
    call: 'analyze',
  },
  {
    name: "Clover's rules",
    inputs: PEERS,
    settings: { scheme: 'clover' },
    adversaries: 'random:5%',
    call: 'analyze',
  },
  {
    name: '100 redrawn placements of Dandelion',
    inputs: PEERS,
    settings: { scheme: 'dandelion', placements: 100, redraw: 'yes' },
    adversaries: 'random:5%',
    call: 'analyze',
  },
  {
    name: 'Linked transactions under diffusion',
    inputs: PEERS,
    settings: { scheme: 'diffusion' },
    adversaries: 'random:3%',
    view: 'linked',
    call: 'linked',
  },
  {
    name: 'A sweep',
    inputs: [preset('crowds'), preset('6a')],
    call: 'sweep',
    answer: 'figure svg',
  },
  {
    name: 'Every attack on a mix',
    inputs: TRACES,
    call: 'disclose',
    options: { compare: true },
    tab: 'mixes',
    gesture: click('Compare the attacks'),
  },
  {
    name: 'Marking homework',
    inputs: [handIns(10), handIns(300)],
    call: 'grade',
    tab: 'learn',
    answer: 'tbody tr',
  },
];
