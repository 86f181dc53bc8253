import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** One direction of a channel. Nothing in this folder's clients comes from the engine. */
export interface Direction {
  from: string;
  to: string;
  baseMsat: number;
  ppm: number;
  delayBlocks: number;
  capacityMsat: number;
  minMsat: number;
  maxMsat: number;
  isEnabled: boolean;
  isStale: boolean;
  back?: Direction;
}

const TWO_WEEKS = 14 * 86_400;

/** Reads Core Lightning's listchannels, and pairs directions by their channel's id. */
export function readDirections(path: string): Direction[] {
  const rows: Record<string, string>[] = JSON.parse(
    gunzipSync(readFileSync(path)).toString(),
  ).channels;
  const times = rows.map((row) => Number(row.last_update)).sort((a, b) => b - a);
  const dumpedAt = times[Math.floor(times.length / 100)];
  const byChannel = new Map<string, Direction>();
  return rows.map((row) => {
    const direction: Direction = {
      from: row.source,
      to: row.destination,
      baseMsat: Number(row.base_fee_millisatoshi),
      ppm: Number(row.fee_per_millionth),
      delayBlocks: Number(row.delay),
      capacityMsat: 1000 * Number(row.satoshis),
      minMsat: Number.parseInt(row.htlc_minimum_msat, 10),
      maxMsat: row.htlc_maximum_msat ? Number.parseInt(row.htlc_maximum_msat, 10) : Infinity,
      isEnabled: Boolean(row.active),
      isStale: dumpedAt - Number(row.last_update) > TWO_WEEKS,
      back: byChannel.get(row.short_channel_id),
    };
    if (direction.back) direction.back.back = direction;
    byChannel.set(row.short_channel_id, direction);
    return direction;
  });
}

export function feeOn({ baseMsat, ppm }: Direction, amountMsat: number): number {
  return baseMsat + Math.floor((amountMsat * ppm) / 1e6);
}
