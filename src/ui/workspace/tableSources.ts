import type { TableSource } from '../../engine/files/tableReading';
import type { Network } from '../../engine/scenario/scenario';

/** The table that each network was read from. Edits pass it on, and the autosave keeps it. */
export const tableSources = new WeakMap<Network, TableSource<File>>();
