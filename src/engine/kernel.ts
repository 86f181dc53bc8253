/** Enough for the Lightning Network several times over. Pages that are never written cost nothing. */
const USUAL_ROOM = 2 ** 18;

/**
 * Functions that are built once, around scratch arrays of their own with so much room. The
 * compiler then knows each array's address and length, which can make a tight loop twice
 * as quick as with arrays in fields or arguments. A job that needs more room has them built again,
 * and they then run at the ordinary speed.
 *
 * All callers take turns with one kernel, so what it leaves in its arrays lasts until the next call.
 */
export function kernel<Functions>(build: (room: number) => Functions, usualRoom = USUAL_ROOM) {
  let built: Functions;
  let room = -1;
  return (needed: number): Functions => {
    if (needed > room) {
      room = Math.max(usualRoom, needed, 2 * room);
      built = build(room);
    }
    return built;
  };
}
