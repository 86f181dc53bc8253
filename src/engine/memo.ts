const large = new WeakSet<object>();

/** For a value that holds so much memory that it must go as soon as another is asked for. */
export function markLarge(value: object): void {
  large.add(value);
}

/** Keeps the latest `count` values made for each owner, by key, for as long as the owner lives. */
export function latestPer<Owner extends object, Value>(count = 1) {
  const kept = new WeakMap<Owner, { key: string; value: Value }[]>();
  return (owner: Owner, key: unknown, make: () => Value): Value => {
    const text = JSON.stringify(key);
    const known = kept.get(owner) ?? [];
    const entry = known.find((one) => one.key === text) ?? { key: text, value: make() };
    const earlier = known.filter((one) => one !== entry && !large.has(one.value as object));
    kept.set(owner, [entry, ...earlier].slice(0, count));
    return entry.value;
  };
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A number that stands for an object's identity in a key. */
export function serialOf(object: object): number {
  const serial = serials.get(object) ?? ++lastSerial;
  serials.set(object, serial);
  return serial;
}
