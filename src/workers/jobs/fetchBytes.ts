import { InputError } from '../../engine/errors';
import { joinBytes } from '../../engine/files/bytes';
import { refuseOversized } from '../../engine/files/limits';

export interface Fetched {
  bytes: number;
  /** 0 when the server does not say. */
  totalBytes: number;
}

/** Downloads a file without cookies or a referrer, and gives up at the size limit for imports. */
export async function fetchBytes(
  url: URL,
  signal: AbortSignal | undefined,
  onProgress: (fetched: Fetched) => void,
): Promise<Uint8Array> {
  const unreachable = (): never => {
    signal?.throwIfAborted();
    throw new InputError(
      `${url.host} could not be reached. You may be offline, or it may not allow this download.`,
    );
  };
  const options: RequestInit = { signal, credentials: 'omit', referrerPolicy: 'no-referrer' };
  const response = await fetch(url, options).catch(unreachable);
  const reader = response.body?.getReader();
  try {
    if (!response.ok || !reader) {
      throw new InputError(`${url.host} answered with status ${response.status}, and no file.`);
    }
    const totalBytes = Number(response.headers.get('content-length'));
    const chunks: Uint8Array[] = [];
    for (let bytes = 0; ; ) {
      refuseOversized(Math.max(bytes, totalBytes), url.href);
      const { value } = await reader.read().catch(unreachable);
      if (!value) return joinBytes(chunks);
      chunks.push(value);
      bytes += value.length;
      onProgress({ bytes, totalBytes });
    }
  } finally {
    // A stream that has failed refuses to be cancelled, and its failure is already on its way.
    await reader?.cancel().catch(() => undefined);
  }
}
