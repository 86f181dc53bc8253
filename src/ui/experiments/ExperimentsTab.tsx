export function ExperimentsTab() {
  return null;
}
