import { InputError } from '../../../engine/errors';
import { openStages } from './Stage';

/** The network as it is on the screen, with its colours, marks and labels. */
export async function exportGraphPng(): Promise<Blob> {
  const canvas = openStages.at(-1)?.snapshot();
  const blob = canvas && (await new Promise<Blob | null>((done) => canvas.toBlob(done)));
  if (blob) return blob;
  throw new InputError('No network is drawn at the moment. Show one in Explore and try again.');
}
