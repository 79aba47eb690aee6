import { api, isApiError, mayPass } from "@/app/_ui/api";
import { mergeFiles } from "@/lib/authoring/skills/merge-files";
import type { CheckReport, SavedDraft, SkillDetail } from "@/lib/authoring/skills/shapes";
import type { SkillFiles } from "@/lib/skills/skill";

/** What the server holds: a draft, or with revision 0 the published version. */
export type Stored = { files: SkillFiles; revision: number; baseVersion: number };

export type DraftState = {
  /** As they stand on the screen. There is unsaved work whenever these are not the stored ones. */
  files: SkillFiles;
  stored: Stored;
  /** The latest check, with the files that its line numbers refer to. */
  checked?: CheckReport & { files: SkillFiles };
  /** Why the last save failed. */
  error?: unknown;
};

export type DraftSaver = {
  state: () => DraftState;
  subscribe: (listener: () => void) => () => void;
  change: (update: (files: SkillFiles) => SkillFiles) => void;
  /** Resolves once all that was typed is stored. */
  save: () => Promise<Stored>;
  check: () => Promise<void>;
  /** Brings in what has been published since the draft began. */
  merge: () => Promise<void>;
  discard: () => Promise<void>;
  /** Starts again from what the server holds. */
  reset: (stored: Stored) => void;
};

const pauseMs = 700;
const retryMs = 5000;

/** Saves a skill's draft as it is typed, one request at a time. `onMerged` tells of edits from another window. */
export function draftSaver(name: string, first: Stored, onMerged: () => void): DraftSaver {
  const path = `/skills/${name}`;
  const listeners = new Set<() => void>();
  let state: DraftState = { files: first.files, stored: first };
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function update(changes: Partial<DraftState>): void {
    state = { ...state, ...changes };
    for (const listener of listeners) listener();
  }

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  function saveIn(delayMs: number): void {
    clearTimeout(timer);
    // A failure is kept in the state, where the page shows it.
    timer = setTimeout(() => inTurn(saveAll).catch(() => {}), delayMs);
  }

  async function saveAll(): Promise<Stored> {
    try {
      while (state.files !== state.stored.files) await saveOnce();
      return state.stored;
    } catch (error) {
      update({ error });
      if (mayPass(error)) saveIn(retryMs);
      throw error;
    }
  }

  async function saveOnce(): Promise<void> {
    const { files, stored } = state;
    try {
      const saved = await api<SavedDraft>("PUT", `${path}/draft`, { ...stored, files, quick: true });
      update({ stored: storedOf({ ...saved, files }), checked: { ...saved, files }, error: undefined });
    } catch (error) {
      if (!isApiError(error) || error.code !== "conflict") throw error;
      const { draft } = await api<SkillDetail>("GET", path);
      if (!draft || draft.revision === stored.revision) throw error;
      takeIn(draft);
      onMerged();
    }
  }

  /** What was typed since the last save stays, beside the other side's text where the two collide. */
  function takeIn(theirs: Stored): void {
    const { files, stored } = state;
    const merged = files === stored.files ? theirs : mergeFiles(files, stored.files, theirs.files, theirs.baseVersion);
    update({ files: merged.files, stored: storedOf(theirs) });
  }

  /** A check that fails leaves the last one showing: the next save checks again, and says what went wrong. */
  async function check(): Promise<void> {
    const { files } = state;
    const report = await api<CheckReport>("POST", `${path}/check`, { files, quick: true }).catch(() => undefined);
    if (report && files === state.files) update({ checked: { ...report, files } });
  }

  return {
    state: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    change(change) {
      update({ files: change(state.files) });
      saveIn(pauseMs);
    },
    save: () => inTurn(saveAll),
    check,
    merge: () =>
      inTurn(async () => {
        await saveAll();
        takeIn(await api<SavedDraft>("POST", `${path}/draft/merge`));
        await check();
      }),
    discard: () =>
      inTurn(async () => {
        await api("DELETE", `${path}/draft`);
        update({ files: state.stored.files, error: undefined });
      }),
    reset(stored) {
      update({ files: stored.files, stored, checked: undefined, error: undefined });
      void check();
    },
  };
}

export function storedIn({ draft, files = {}, version }: SkillDetail): Stored {
  return draft ? storedOf(draft) : { files, revision: 0, baseVersion: version };
}

function storedOf({ files, revision, baseVersion }: Stored): Stored {
  return { files, revision, baseVersion };
}
