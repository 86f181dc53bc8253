export function NetworkStep() {
  return null;
}
