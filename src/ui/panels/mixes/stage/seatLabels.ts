import { textWidth } from '../../../../report/figures/text';
import { shortenApart } from '../names';

/** The sizes of a seat's parts, as in the style sheet. Lengths are in ems of the picture. */
const SMALL_TYPE = 0.75;
const NOTE_TYPE = 0.875;
const GAP_EM = 0.25;
const SEAT = { edgesEm: 1.6, boldness: 1.06 };
const CROWD_SEAT = { edgesEm: 0.9, boldness: 1 };

const TWO_LINES_EM = 1.9;
/** On a shorter line, a wrapped name is only scraps. */
const LEAST_WRAPPED_EM = 7;
/** A name that is cut shorter than this no longer says who it is. */
const LEAST_CUT_EM = 5;

/**
 * How a name shares its seat with a note, such as a percentage: on one line with it, in small type
 * on two lines beside it or on one above it, or alone.
 */
type Fit = 'beside' | 'wrapped' | 'above' | 'alone';

export interface SeatLabel {
  text: string;
  fit: Fit;
}

export interface SeatRoom {
  widthEm: number;
  heightEm: number;
  isCrowd: boolean;
}

const noteEm = (note: string) => (note ? GAP_EM + SEAT.boldness * textWidth(note, NOTE_TYPE) : 0);

/** The width of a seat that holds any of these names whole, beside the widest note. */
export function seatEmFor(names: string[]): number {
  const widest = Math.max(...names.map((name) => textWidth(name, SEAT.boldness)));
  // Rounded up, so that the widest name is not left a hair short.
  return Math.ceil(10 * (SEAT.edgesEm + widest + noteEm('100%'))) / 10;
}

/** `roomEm` is in ems of the name's own type. */
function fitOf(name: string, note: string, seat: SeatRoom): { fit: Fit; roomEm: number } {
  const { edgesEm, boldness } = seat.isCrowd ? CROWD_SEAT : SEAT;
  const whole = (seat.widthEm - edgesEm) / boldness;
  const beside = whole - noteEm(note) / boldness;
  if (textWidth(name, 1) <= beside) return { fit: 'beside', roomEm: beside };
  if (seat.isCrowd || seat.heightEm < TWO_LINES_EM) {
    return beside < LEAST_CUT_EM
      ? { fit: 'alone', roomEm: whole }
      : { fit: 'beside', roomEm: beside };
  }
  // Each line may end up to a character short.
  return whole - noteEm('100%') < LEAST_WRAPPED_EM
    ? { fit: 'above', roomEm: whole / SMALL_TYPE }
    : { fit: 'wrapped', roomEm: 2 * (beside / SMALL_TYPE - 1) };
}

/** What each seat says. A seat without a note has '' for one. */
export function seatLabels(names: string[], notes: string[], seat: SeatRoom): SeatLabel[] {
  const byRoom = new Map<number, string[]>();
  return names.map((name, at) => {
    const { fit, roomEm } = fitOf(name, notes[at], seat);
    const texts = byRoom.get(roomEm) ?? shortenApart(names, roomEm);
    byRoom.set(roomEm, texts);
    return { text: texts[at], fit };
  });
}
