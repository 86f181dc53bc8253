export function LearnTab() {
  return null;
}
