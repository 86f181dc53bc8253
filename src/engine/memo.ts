/** Keeps the latest value made for each owner, for as long as the owner lives and the key holds. */
export function latestPer<Owner extends object, Value>() {
  const kept = new WeakMap<Owner, { key: string; value: Value }>();
  return (owner: Owner, key: unknown, make: () => Value): Value => {
    const text = JSON.stringify(key);
    const known = kept.get(owner);
    if (known?.key === text) return known.value;
    const value = make();
    kept.set(owner, { key: text, value });
    return value;
  };
}
