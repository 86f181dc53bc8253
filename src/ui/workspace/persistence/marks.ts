/** A small text in web storage. A browser may refuse it, and then there is simply none. */
function mark(storage: () => Storage, key: string) {
  return {
    read(): string | null {
      try {
        return storage().getItem(key);
      } catch {
        return null;
      }
    },
    /** Null removes it. False when the browser refused. */
    write(text: string | null): boolean {
      try {
        if (text === null) storage().removeItem(key);
        else storage().setItem(key, text);
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** The id of this tab's work: empty while it has none, and absent on a new visit. */
export const tabWork = mark(() => sessionStorage, 'anonscope-work');

/** The link that this tab shows, until its first change makes it work of its own. */
export const tabLink = mark(() => sessionStorage, 'anonscope-link');

/** What the tab had not yet saved when it was reloaded. Unlike the database, it is written at once. */
export const unsavedWork = mark(() => sessionStorage, 'anonscope-unsaved');

/** Set once anything was saved, so that a first visit need not open the database. */
export const anyWork = mark(() => localStorage, 'anonscope-has-work');

/** How far the visitor has come in each lesson. */
export const lessonProgress = mark(() => localStorage, 'anonscope-lesson-progress');

/** The name last typed for an assignment or, with a name, that student's answers. */
export const homeworkMark = (...names: string[]) =>
  mark(() => localStorage, ['anonscope-homework', ...names].join('/'));

/** The address that this tab last showed under Experiments. */
export const tabExperiment = mark(() => sessionStorage, 'anonscope-experiment-address');
