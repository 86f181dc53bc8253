export function MixesTab() {
  return null;
}
