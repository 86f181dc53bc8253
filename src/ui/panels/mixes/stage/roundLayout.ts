import { hasPool, type Trace } from '../../../../engine/mixes/trace';
import type { Point } from '../../../kit/canvas/scene';
import { byName } from '../names';
import { type SeatLabel, seatEmFor, seatLabels } from './seatLabels';

/** Centred on x and y, in pixels. */
export interface Place extends Point {
  width: number;
  height: number;
}

export interface Seat extends Place {
  key: number;
  person: number;
  isActive: boolean;
}

export interface Passage {
  /** An input or an output of the trace. */
  message: number;
  seat: Seat;
  /** Where its wire meets the mix. */
  port: Point;
}

export interface RoundLayout {
  /** Too many messages for a wire each: there is a seat for each message, in a grid. */
  isCrowd: boolean;
  nameSize: number;
  height: number;
  mix: Place;
  /** Where messages wait between rounds; null when none ever do. */
  pool: Place | null;
  senders: Seat[];
  receivers: Seat[];
  inputs: Passage[];
  outputs: (Passage & { button: Place })[];
}

interface Room {
  width: number;
  height: number;
  fontSize: number;
  /** The size of the type in the seats, which grows with the picture. */
  nameSize: number;
}

/** Up to this many people keep their seats from round to round. */
const FIXED_SEATS = 24;
const MOST_WIRES = 16;
export const MOST_DRAWN = 200;

function range(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, k) => first + k);
}

export function layOutRound(trace: Trace, round: number, red: number, room: Room): RoundLayout {
  const { inputStart, outputStart, receiver } = trace;
  const inputs = range(inputStart[round], inputStart[round + 1]);
  const outputs = range(outputStart[round], outputStart[round + 1]);
  if (Math.max(inputs.length, outputs.length) <= MOST_WIRES)
    return layOutWires(trace, inputs, outputs, room);
  // Red messages come first, so that they are easy to find and never left out.
  const isRed = (output: number) => receiver[output] === red;
  const redFirst = [...outputs.filter(isRed), ...outputs.filter((output) => !isRed(output))];
  const drawn = outputs.length > MOST_DRAWN ? redFirst.slice(0, MOST_DRAWN) : outputs;
  return layOutCrowd(trace, inputs.slice(0, MOST_DRAWN), drawn, room);
}

/** What each seat of one side says, given the note that it has to hold as well. */
export function labelsOf(
  seats: Seat[],
  ids: string[],
  notes: string[],
  { nameSize: em, isCrowd }: RoundLayout,
): SeatLabel[] {
  if (seats.length === 0) return [];
  const [{ width, height }] = seats;
  const names = seats.map(({ person }) => ids[person]);
  return seatLabels(names, notes, { widthEm: width / em, heightEm: height / em, isCrowd });
}

/** The people to seat, in order of name. */
function castOf(ids: string[], active: number[]): number[] {
  const people = ids.length <= FIXED_SEATS ? range(0, ids.length) : [...new Set(active)];
  return people.sort(byName(ids));
}

function layOutWires(trace: Trace, inputs: number[], outputs: number[], room: Room): RoundLayout {
  const { width, fontSize: em } = room;
  const sending = inputs.map((input) => trace.sender[input]);
  const receiving = outputs.map((output) => trace.receiver[output]);
  const casts = [castOf(trace.senderIds, sending), castOf(trace.receiverIds, receiving)];
  const wires = Math.max(inputs.length, outputs.length, 2);
  const poolHeight = hasPool(trace) ? 4.5 * em : 0;
  const margins = 4 * em;
  const rows = Math.max(...casts.map((cast) => cast.length));
  const roomyHeight = wires * 2 * em + poolHeight + margins;
  const titleHeight = 1.6 * em;
  // The mix gives up its margins and a little of its spacing, but only if it then fits whole.
  const isTight =
    roomyHeight > room.height && wires * 1.85 * em + poolHeight + titleHeight <= room.height;
  const height = Math.max(room.height, rows * 1.5 * em, isTight ? 0 : roomyHeight);
  const pitch = Math.min(4.5 * em, height / rows);
  const names = [
    ...casts[0].map((s) => trace.senderIds[s]),
    ...casts[1].map((r) => trace.receiverIds[r]),
  ];
  // In a narrow picture, the mix gives up some of its width to long names.
  const widestSeat = Math.max(0.28 * width, Math.min(10 * em, 0.33 * width));
  const seatWidth = Math.max(
    5.6 * em,
    Math.min(8 * em, 0.15 * width),
    Math.min(seatEmFor(names) * room.nameSize, widestSeat),
  );
  const seatHeight = Math.min(2.5 * em, pitch - 0.2 * em);
  const seatsAt = (x: number, cast: number[], active: number[]) =>
    cast.map((person, row) => ({
      key: person,
      person,
      isActive: active.includes(person),
      x,
      y: height / 2 + (row - (cast.length - 1) / 2) * pitch,
      width: seatWidth,
      height: seatHeight,
    }));
  const senders = seatsAt(seatWidth / 2, casts[0], sending);
  const receivers = seatsAt(width - seatWidth / 2, casts[1], receiving);

  const wiresHeight = Math.min(
    height - poolHeight - (isTight ? titleHeight : margins),
    Math.max(0.55 * height, wires * 3 * em),
  );
  const mixWidth = Math.min(0.3 * width, 0.86 * width - 2 * seatWidth);
  const mixHeight = wiresHeight + poolHeight;
  const top = Math.max(titleHeight, (height - mixHeight) / 2);
  const mix = { x: width / 2, y: top + mixHeight / 2, width: mixWidth, height: mixHeight };
  const side = Math.min(2.75 * em, wiresHeight / wires - 0.15 * em, 0.085 * width);
  // In the order of their seats, which keeps wires from crossing and says nothing of the links.
  const passages = (messages: number[], people: number[], seats: Seat[], x: number) =>
    seats
      .flatMap((seat) =>
        messages.filter((_, k) => people[k] === seat.person).map((message) => ({ message, seat })),
      )
      .map((passage, row) => ({
        ...passage,
        port: { x, y: top + ((row + 0.5) * wiresHeight) / messages.length },
      }));
  return {
    isCrowd: false,
    nameSize: room.nameSize,
    height,
    mix,
    pool: poolOf(trace, mix, em),
    senders,
    receivers,
    inputs: passages(inputs, sending, senders, mix.x - mix.width / 2),
    outputs: passages(outputs, receiving, receivers, mix.x + mix.width / 2).map((passage) => ({
      ...passage,
      button: { ...passage.port, width: side, height: side },
    })),
  };
}

function poolOf(trace: Trace, mix: Place, em: number): Place | null {
  if (!hasPool(trace)) return null;
  const y = mix.y + mix.height / 2 - 2.25 * em;
  return { x: mix.x, y, width: mix.width - em, height: 3.5 * em };
}

function layOutCrowd(trace: Trace, inputs: number[], outputs: number[], room: Room): RoundLayout {
  const { width, fontSize: em } = room;
  const mixWidth = Math.max(4.5 * em, 0.11 * width);
  const sideWidth = (width - mixWidth) / 2 - em;
  const count = Math.max(inputs.length, outputs.length);
  const fitting = Math.max(1, Math.floor(sideWidth / (5.4 * em)));
  const columns = Math.min(fitting, Math.ceil((count * 2 * em) / room.height));
  const rows = Math.ceil(count / columns);
  const pitch = Math.max(1.9 * em, Math.min(2.5 * em, room.height / rows));
  const cell = Math.min(10 * em, sideWidth / columns);
  const seatsFrom = (left: number, messages: number[], people: Int32Array) =>
    messages.map((message, k) => ({
      key: k,
      person: people[message],
      isActive: true,
      x: left + ((k % columns) + 0.5) * cell,
      y: (Math.floor(k / columns) + 0.5) * pitch,
      width: cell - 0.25 * em,
      height: pitch - 0.25 * em,
    }));
  const visible = Math.min(room.height, rows * pitch);
  const mix = { x: width / 2, y: visible / 2, width: mixWidth, height: 0.6 * visible };
  const senders = seatsFrom(0, inputs, trace.sender);
  const cells = seatsFrom(width - columns * cell, outputs, trace.receiver);
  const side = 1.65 * em;
  const receivers = cells.map((seat) => ({
    ...seat,
    x: seat.x + side / 2,
    width: seat.width - side,
  }));
  const portAt = (offset: number) => ({ x: mix.x + (offset * mixWidth) / 2, y: mix.y });
  return {
    isCrowd: true,
    nameSize: room.nameSize,
    height: rows * pitch,
    mix,
    pool: poolOf(trace, mix, em),
    senders,
    receivers,
    inputs: inputs.map((message, k) => ({ message, seat: senders[k], port: portAt(-1) })),
    outputs: outputs.map((message, k) => ({
      message,
      seat: receivers[k],
      port: portAt(1),
      button: { ...cells[k], x: cells[k].x - (cells[k].width - side) / 2, width: side },
    })),
  };
}
