import type { CommonSettings } from '../../model/commonSettings';
import { choiceParameter, numberParameter, type ValuesOf } from '../../parameters';

export const LIGHTNING_PARAMETERS = {
  amount: numberParameter({
    label: 'Amount',
    help: 'The size of each payment. Channels that cannot carry it are left out.',
    default: 1,
    min: 0.001,
    max: 1e10,
    unit: 'sat',
  }),
  cost: choiceParameter({
    label: 'Route cost',
    help: "What senders minimise. By default: the paper's fee formula where the network has fee policies, otherwise edge weights.",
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
};

export type LightningSettings = CommonSettings & ValuesOf<typeof LIGHTNING_PARAMETERS>;
