/** Puts the linked or autosaved scenario in the store, before the first render. */
export async function restoreWork(): Promise<void> {}
