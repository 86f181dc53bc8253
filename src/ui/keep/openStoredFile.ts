import { pool } from '../state/pool';
import { changeScenario } from '../state/scenarioStore';

/** Opens a scenario file. False when the file is something else; throws when it is damaged. */
export async function openStoredFile(file: File): Promise<boolean> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const stored = await pool.run('storage.readFile', null, { name: file.name, bytes });
  if (stored) changeScenario(stored.content);
  return stored !== null;
}
