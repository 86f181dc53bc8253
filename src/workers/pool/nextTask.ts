/** Lets the page draw and take input before long work goes on. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}
