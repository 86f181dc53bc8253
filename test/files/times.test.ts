import { expect, test } from 'vitest';
import { readNetwork } from '../../src/engine/files/readNetwork';
import { file, gossipStore } from './samples';

const json = (value) => file('dump', JSON.stringify(value));
const lnd = { node1_pub: 'a', node2_pub: 'b', last_update: 70 };
const update = { shortChannelId: '1x1x0', feeBaseMsat: 1 };

test.each([
  [
    "LND, where a policy without a time takes its channel's",
    [json({ edges: [{ ...lnd, node1_policy: { last_update: 50 }, node2_policy: {} }] })],
    [50, 70],
  ],
  [
    'listchannels',
    [
      json({
        channels: [{ source: 'a', destination: 'b', short_channel_id: '1', last_update: 5 }],
      }),
    ],
    [5],
  ],
  [
    'Eclair, old and new',
    [
      json([{ shortChannelId: '1x1x0', a: 'a', b: 'b' }]),
      json([
        { ...update, channelFlags: 0, timestamp: 6 },
        { ...update, channelFlags: 1, timestamp: { unix: 7 } },
      ]),
    ],
    [6, 7],
  ],
  ['a gossip_store', [file('store', gossipStore(15))], [9, 9, 9]],
  [
    'a table',
    [file('t', 'from,to,timestamp\na,b,1970-01-02\nb,c,1700000000123\nc,d,May\nd,e,0')],
    [86_400, 1_700_000_000, Number.NaN, Number.NaN],
  ],
])('the time of each update is read from %s', async (_, files, times) => {
  expect([...(await readNetwork(files)).topology.fields.updatedAtSeconds]).toEqual(times);
});
