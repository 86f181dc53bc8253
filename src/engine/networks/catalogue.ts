import { sum } from '../arrays';

export const CATALOGUE_PATH = 'snapshots/catalogue.json';

export interface CatalogueFile {
  name: string;
  url: string;
  bytes: number;
  sha256: string;
}

/** A real Lightning snapshot that someone else publishes. */
export interface CatalogueEntry {
  name: string;
  /** A day, or only a year where the source gives no more. */
  date: string;
  /** Nodes with a channel, and channels, whether usable or not. */
  nodes: number;
  channels: number;
  credit: string;
  licence: string;
  /** The synthetic network to offer when this one cannot be fetched. */
  standIn: string;
  files: CatalogueFile[];
}

export function parseCatalogue(bytes: Uint8Array): CatalogueEntry[] {
  return JSON.parse(new TextDecoder().decode(bytes)).networks;
}

export function catalogueTitle({ date }: CatalogueEntry): string {
  return `Lightning in ${date.slice(0, 4)}`;
}

export function downloadBytes({ files }: CatalogueEntry): number {
  return sum(files.map((file) => file.bytes));
}

export function downloadHost({ files }: CatalogueEntry): string {
  return new URL(files[0].url).host;
}

export function formatMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** For when a download fails. */
export function whereToGet({ files }: CatalogueEntry): string {
  const urls = files.map(({ url }) => url).join(' and ');
  return `Get ${urls} some other way, and open ${files.length === 1 ? 'that file' : 'those files together'}.`;
}
