import { createStore } from 'zustand';
import { messageOf } from '../../../engine/errors';
import type { TableSource } from '../../../engine/files/tableReading';
import type { Scenario } from '../../../engine/scenario/scenario';
import type { WorkLook } from '../../../engine/storage/autosave';
import { type Bulk, bulkOf, bulkToJson, isSmall, outlineOf } from '../../../engine/storage/bulk';
import { scenarioToJson } from '../../../engine/storage/toJson';
import { type Document, newWork, type Work } from '../document';
import { tableSources } from '../tableSources';
import { claim, markShown, type Release } from './claim';
import { anyWork, tabLink, tabWork, unsavedWork } from './marks';
import { storagePool } from './storagePool';

/** How a piece of work that this tab holds stands in the database. */
interface Standing {
  /** Only the tab that has claimed the work writes to it. */
  claimed: Promise<Release | null>;
  /** The scenario that needs no saving: the stored one, or one that is untouched. */
  settled: Scenario | null;
  /** Null unless it is known to be in the database. */
  storedBulk: Bulk | null;
  /** Where a reload finds untouched work again: in a link, or in another tab's work. */
  origin?: { link?: string; id?: string };
  look?: WorkLook;
  /** The table that was last offered to the database. */
  source?: TableSource<File>;
}

export type Opened = Work & Partial<Standing>;

interface SavingState {
  status: 'untouched' | 'saving' | 'saved';
  /** Why the last save failed. It stays until one succeeds. */
  fault: string | null;
}

/** Work that can be had again as it is, and so is saved only once it is changed. */
export function untouched(scenario: Scenario, origin?: Standing['origin']): Opened {
  return { ...newWork(scenario), settled: scenario, origin };
}

/** Saves every change to a document, each piece of work under its own id. */
export class Autosave {
  readonly state = createStore<SavingState>(() => ({ status: 'untouched', fault: null }));
  /** The work that is shown, and that which Undo and Redo can reach. */
  private readonly held = new Map<string, Standing>();
  private readonly unsaved = new Map<string, Scenario>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly document: Document) {}

  start(first: Opened): void {
    this.show(first, false);
    let shown = markShown(first.id);
    this.document.state.subscribe(({ id }, before) => {
      if (id !== before.id) {
        void shown.then((release) => release?.());
        shown = markShown(id);
      }
      const standing = this.standingOf(id);
      // Saving it again makes it the latest work, which the next visit opens.
      if (id !== before.id && standing.storedBulk) standing.settled = null;
      this.noteChange();
    });
    this.noteChange();
  }

  /**
   * Saves the present work, then shows another. Undo leads back, unless the present work is
   * untouched, or both are in the list of recent work.
   */
  async open(next: Opened): Promise<void> {
    await this.save();
    const isStored = this.standingOf(this.document.state.getState().id).storedBulk !== null;
    const canUndo = this.unsaved.size > 0 || (isStored && !next.storedBulk);
    if (!canUndo) for (const id of this.held.keys()) if (id !== next.id) this.release(id);
    this.show(next, canUndo);
  }

  /** Reads autosaved work. What another tab has open becomes a copy, once it is changed. */
  async load(id: string, left: string | null = null, waitMs = 0): Promise<Opened> {
    await this.save();
    // The claim comes first, so that nobody can change the work after it was read.
    const release = (await this.held.get(id)?.claimed) ?? (await claim(id, waitMs));
    const { scenario, source } = await storagePool
      .run('storage.loadWork', null, { id, unsaved: left })
      .catch((error) => {
        release?.();
        throw error;
      });
    if (source) tableSources.set(scenario.network, source);
    if (!release) return left === null ? untouched(scenario, { id }) : newWork(scenario);
    const stored = left === null && { settled: scenario, storedBulk: bulkOf(scenario) };
    return { id, scenario, claimed: Promise.resolve(release), source, ...stored };
  }

  holds(id: string): boolean {
    return this.held.has(id);
  }

  /** Lets other tabs have the work. */
  release(id: string): void {
    void this.held.get(id)?.claimed.then((release) => release?.());
    this.held.delete(id);
  }

  /** Gives the work its title, size and picture in the list of recent work. */
  describe(id: string, look: WorkLook): void {
    const standing = this.standingOf(id);
    standing.look = look;
    // A look that is not stored is no loss, and a fault in storage shows at the next save.
    void this.inTurn(async () => {
      if (standing.storedBulk) await storagePool.run('storage.relabelWork', null, { id, ...look });
    }).catch(() => undefined);
  }

  /** Changes that arrive during a save are all covered by the next one. */
  save(): Promise<void> {
    return this.inTurn(async () => {
      let fault: string | null = null;
      for (const [id, scenario] of [...this.unsaved]) {
        await this.write(id, scenario).catch((error) => {
          fault = messageOf(error);
        });
      }
      this.state.setState({ fault });
      this.markTab();
    });
  }

  /** Hands what is not yet saved to the reloaded page. False when that is too much to hand over. */
  leaveUnsaved(): boolean {
    unsavedWork.write(null);
    const { id, scenario } = this.document.state.getState();
    const isRestSaved = [...this.unsaved.keys()].every((other) => other === id);
    if (!this.unsaved.has(id)) return isRestSaved;
    const bulk = this.bulkFor(id, scenario);
    if (bulk !== this.standingOf(id).storedBulk && !isSmall(bulk)) return false;
    const outline = scenarioToJson(outlineOf(scenario));
    const text = JSON.stringify({ outline, bulk: isSmall(bulk) ? bulkToJson(bulk) : null });
    return tabWork.write(id) && unsavedWork.write(text) && isRestSaved;
  }

  private show({ id, scenario, ...known }: Opened, canUndo: boolean): void {
    const claimed = known.claimed ?? claim(id);
    this.held.set(id, { settled: null, storedBulk: null, ...known, claimed });
    this.document[canUndo ? 'set' : 'reset']({ id, scenario });
  }

  private standingOf(id: string): Standing {
    const standing = this.held.get(id) ?? { claimed: claim(id), settled: null, storedBulk: null };
    this.held.set(id, standing);
    return standing;
  }

  private noteChange(): void {
    const { id, scenario } = this.document.state.getState();
    if (scenario !== this.standingOf(id).settled) this.unsaved.set(id, scenario);
    this.markTab();
    if (this.unsaved.size > 0) void this.save();
  }

  private markTab(): void {
    const { id } = this.document.state.getState();
    const { storedBulk, origin } = this.standingOf(id);
    const settled = storedBulk ? 'saved' : 'untouched';
    this.state.setState({ status: this.unsaved.size > 0 ? 'saving' : settled });
    // A closing page has left its unsaved work under this id, and that must stay.
    if (this.unsaved.has(id) && tabWork.read() === id) return;
    unsavedWork.write(null);
    tabWork.write(storedBulk ? id : (origin?.id ?? ''));
    tabLink.write(storedBulk ? null : (origin?.link ?? null));
  }

  /** The stored one for as long as its parts are the same, so that the worker receives it once. */
  private bulkFor(id: string, scenario: Scenario): Bulk {
    const bulk = bulkOf(scenario);
    const stored = this.standingOf(id).storedBulk;
    return stored?.topology === bulk.topology && stored.trace === bulk.trace ? stored : bulk;
  }

  private async write(id: string, scenario: Scenario): Promise<void> {
    const standing = this.standingOf(id);
    const bulk = this.bulkFor(id, scenario);
    const isBulkStored = bulk === standing.storedBulk;
    const input = { id, look: standing.look, outline: outlineOf(scenario), isBulkStored };
    await storagePool.run('storage.saveWork', bulk, input);
    const source = tableSources.get(scenario.network);
    if (source !== standing.source)
      await storagePool.run('storage.keepSource', null, { id, source });
    Object.assign(standing, { settled: scenario, storedBulk: bulk, source });
    if (this.unsaved.get(id) === scenario) this.unsaved.delete(id);
    anyWork.write('1');
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step);
    this.queue = done.catch(() => undefined);
    return done;
  }
}
