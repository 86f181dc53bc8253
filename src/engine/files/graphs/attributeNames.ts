import { ADDRESSES, type EdgeField } from '../../graph/topology';
import { columnKey } from '../table';

export type EdgeRole = EdgeField | 'capacityMsat' | 'disabled' | 'active' | 'twoWay';
export type NodeRole = 'alias' | 'label' | 'name' | 'x' | 'y' | 'position' | 'ignored';

/** The names of LND, Core Lightning, Eclair, lnresearch and CLoTH. Exports use the first. */
export const EDGE_NAMES: Record<EdgeRole, string[]> = {
  weight: [
    'weight',
    'cost',
    'weights',
    ...'gewicht kosten poids coût peso costo coste custo waga váha vikt vekt vægt paino ağırlık вес 权重 權重 重み 가중치 משקל الوزن وزن'.split(
      ' ',
    ),
  ],
  baseFeeMsat: [
    'base_fee_msat',
    'fee_base_msat',
    'base_fee_millisatoshi',
    'base_fee',
    'fee_base',
    'fee',
  ],
  feePpm: [
    'fee_ppm',
    'ppm',
    'fee_proportional_millionths',
    'fee_per_millionth',
    'fee_rate_milli_msat',
    'fee_proportional',
    'fee_rate_ppm',
    'fee_rate',
  ],
  timelockBlocks: [
    'timelock_blocks',
    'timelock',
    'time_lock_delta',
    'cltv_expiry_delta',
    'cltv_delta',
    'cltv',
    'delay',
  ],
  capacitySat: [
    'capacity_sat',
    'capacity',
    'capacity_sats',
    'satoshis',
    ...'kapazität capacité capacidad capacidade capacità capaciteit'.split(' '),
  ],
  capacityMsat: ['capacity_msat', 'amount_msat'],
  // lnresearch's exports have the misspelling.
  minHtlcMsat: ['min_htlc_msat', 'min_htlc', 'htlc_minimum_msat', 'htlc_minimim_msat'],
  maxHtlcMsat: ['max_htlc_msat', 'max_htlc', 'htlc_maximum_msat'],
  updatedAtSeconds: ['last_update', 'timestamp', 'updated_at'],
  disabled: ['disabled'],
  active: ['active', 'enabled'],
  twoWay: ['two_way'],
};

const NODE_NAMES: Record<NodeRole, string[]> = {
  alias: ['alias'],
  label: ['label'],
  name: ['name'],
  x: ['x'],
  y: ['y'],
  position: ['pos', 'position'],
  ignored: ['id'],
};

/** Text even where every value looks like a number, by the name under which each is kept. */
const TEXT_NAMES = {
  [ADDRESSES]: ['addresses', 'address', 'addr', 'sockets', 'ip', 'ip_address'],
  color: ['color', 'rgb_color'],
  features: ['features'],
  pub_key: ['pub_key'],
};

/** Looks a name up in any case and spacing, remembering each spelling that a file uses. */
function roleFinder<Role extends string>(names: Record<Role, string[]>) {
  const roles = new Map<string, Role>();
  for (const role in names) for (const name of names[role]) roles.set(columnKey(name), role);
  const spellings = new Map<string, Role | null>();
  return (name: string): Role | null => {
    let role = spellings.get(name);
    if (role === undefined) {
      role = roles.get(columnKey(name)) ?? null;
      if (spellings.size < 1000) spellings.set(name, role);
    }
    return role;
  };
}

export const edgeRole = roleFinder(EDGE_NAMES);
export const nodeRole = roleFinder(NODE_NAMES);
export const textName = roleFinder(TEXT_NAMES);
