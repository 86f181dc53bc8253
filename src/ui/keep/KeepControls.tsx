export function KeepControls() {
  return null;
}
