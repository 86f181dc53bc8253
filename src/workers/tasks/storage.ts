import { documentFromJson, type StoredDocument } from '../../engine/storage/documents';
import { readEnvelopedFile } from '../../engine/storage/envelope';
import { within } from '../../engine/storage/expect';

export function readFile(
  _: null,
  file: { name: string; bytes: Uint8Array },
): StoredDocument | null {
  const value = readEnvelopedFile(file);
  return value && within(file.name, () => documentFromJson(value));
}
