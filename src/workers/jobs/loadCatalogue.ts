import { InputError } from '../../engine/errors';
import type { InputFile } from '../../engine/files/readNetwork';
import {
  CATALOGUE_PATH,
  type CatalogueEntry,
  type CatalogueFile,
  catalogueTitle,
  downloadBytes,
  parseCatalogue,
  whereToGet,
} from '../../engine/networks/catalogue';
import type { JobControl } from '../job';
import { fetchBytes } from './fetchBytes';
import type { Host, LoadedNetwork } from './loadNetwork';

/** A catalogue network that is not cached, and was not asked for or could not be fetched. */
export class NotDownloaded extends InputError {
  constructor(
    readonly entry: CatalogueEntry,
    /** Why the download failed, if it was tried. */
    readonly failure?: string,
  ) {
    const title = catalogueTitle(entry);
    super(
      failure
        ? `${title} could not be downloaded: ${failure} ${whereToGet(entry)} The network ${entry.standIn} needs no download.`
        : `${title} is not on this device yet. Download it in step 1 of Explore.`,
    );
  }
}

export async function readCatalogue(host: Host, signal?: AbortSignal): Promise<CatalogueEntry[]> {
  return parseCatalogue(await host.openBundled(CATALOGUE_PATH, signal));
}

export async function loadFromCatalogue(
  host: Host,
  name: string,
  { signal, onProgress }: JobControl,
): Promise<LoadedNetwork> {
  const entry = (await readCatalogue(host, signal)).find((candidate) => candidate.name === name);
  if (!entry) throw new InputError(`The catalogue has no "${name}". Pick another network.`);
  const title = catalogueTitle(entry);
  const isIntact = async (file: CatalogueFile, bytes: Uint8Array) =>
    file.sha256 === (await host.readers.run('networks.checksum', null, bytes, { signal }));

  let bytesBefore = 0;
  const download = async (file: CatalogueFile) => {
    if (!host.mayDownload) throw new NotDownloaded(entry);
    const report = ({ bytes }: { bytes: number }) =>
      onProgress?.({
        doing: `Downloading ${title}`,
        done: Math.min(1, (bytesBefore + bytes) / downloadBytes(entry)),
      });
    report({ bytes: 0 });
    const bytes = await fetchBytes(new URL(file.url), signal, report).catch((error) => {
      throw error instanceof InputError ? new NotDownloaded(entry, error.message) : error;
    });
    if (!(await isIntact(file, bytes))) {
      throw new NotDownloaded(
        entry,
        `${file.name} does not match its SHA-256, so it was not used.`,
      );
    }
    // The cache only saves a download: when it is full or blocked, the load goes on.
    await host.downloads.set(file.sha256, bytes).catch(() => undefined);
    return bytes;
  };

  const files: InputFile[] = [];
  for (const file of entry.files) {
    const cached = await host.downloads.get(file.sha256).catch(() => undefined);
    const bytes = cached && (await isIntact(file, cached)) ? cached : await download(file);
    files.push({ name: file.name, bytes });
    bytesBefore += file.bytes;
  }
  const options = { signal, interrupt: true, onProgress };
  const imported = await host.readers.run('files.read', null, { files }, options);
  const { assumptions } = imported.report;
  return { ...imported, title, synthetic: false, source: entry, assumptions };
}
