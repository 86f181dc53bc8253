import type { CommonSettings } from '../../model/commonSettings';
import { choiceParameter, numberParameter, textParameter, type ValuesOf } from '../../parameters';

export const LIGHTNING_PARAMETERS = {
  amount: numberParameter({
    label: 'Amount',
    help: 'The size of each payment. Channels that cannot carry it are left out.',
    default: 10_000,
    min: 0.001,
    max: 1e10,
    unit: 'sat',
  }),
  cost: choiceParameter({
    label: 'Route cost',
    help: 'What senders minimise. Automatic is LND, the commonest client, where the network has fee policies, and otherwise edge weights.',
    default: 'auto',
    choices: {
      auto: 'Automatic',
      'paper-or-weight': 'As in the paper',
      paper: "The paper's formula",
      weight: 'Edge weights',
      hops: 'Fewest hops',
      lnd: 'LND (approximation)',
      cln: 'Core Lightning',
      eclair: 'Eclair (approximation)',
      ldk: 'LDK (approximation)',
    },
    advanced: true,
  }),
  routes: numberParameter({
    label: 'Routes to draw from',
    help: 'The sender draws one of this many cheapest routes.',
    default: 1,
    min: 1,
    max: 20,
    step: 1,
    whole: true,
    advanced: true,
  }),
  about: choiceParameter({
    label: 'Who is sought',
    help: 'Whether the adversary wants to know who pays or who is paid.',
    default: 'sender',
    choices: { sender: 'Sender', recipient: 'Recipient' },
    advanced: true,
  }),
  timelock: choiceParameter({
    label: 'Timelock',
    help: "Whether the last adversary uses the blocks that remain, which tell how far off the recipient is. Automatic: when the recipient is sought under a client's cost.",
    default: 'auto',
    choices: { auto: 'Automatic', seen: 'Seen', hidden: 'Hidden' },
    advanced: true,
  }),
  padding: numberParameter({
    label: 'Timelock padding',
    help: 'The sender adds up to this many blocks to the timelock, at random. With auto it is 200 for Eclair, 432 for LDK and otherwise 0.',
    default: 'auto',
    min: 0,
    max: 2016,
    whole: true,
    words: ['auto'],
    unit: 'blocks',
    advanced: true,
  }),
  recipientPrior: textParameter({
    label: 'Recipient weight',
    help: 'How much each node is paid: uniform, degree, capacity, or the name of a node attribute.',
    default: 'uniform',
    advanced: true,
  }),
  wallets: numberParameter({
    label: 'Wallets',
    help: 'Adds this many users who have one unannounced channel and never relay. Well connected nodes host the most.',
    default: 0,
    min: 0,
    max: 50_000,
    whole: true,
    advanced: true,
  }),
};

export type LightningSettings = CommonSettings & ValuesOf<typeof LIGHTNING_PARAMETERS>;
