import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import type { OwnCommand } from '../../core/conversation/about';
import { formatAt, idOfFile, type FileGroup } from '../../core/library/layout';
import { isLookedAt } from '../../core/library/listed-paths';
import { faultOf, privacyOf, readProfile, writeProfile, type Profile } from '../../core/secrets/profile';
import type { FileStore, FolderEvent } from '../files/file-store';
import { readable, readGroup, type SessionOnDisk } from '../files/session-files';
import { readRange } from '../files/source';
import { batched, pause } from '../jobs/jobs';
import { activity } from './activity';
import { copying } from './copies';
import type { Facts } from './facts';
import { changingFolder } from './folder-changes';
import { checkInBackground, checkNow } from './health';
import { Library, type LibraryOptions } from './library';
import { scanning } from './scan';
import { searching } from './search';

const SETTLING_TIME = 150;
const POLL = 2000;
/** Polling a large folder takes at most about this share of the time. */
const POLLING_SHARE = 0.25;
/** Some drives accept an observer and then report nothing. */
const POLL_WHILE_OBSERVING = 30_000;

/** Keeps a library up to date for as long as its worker lives. */
async function watch(library: Library): Promise<void> {
  let modified: Set<string> | undefined = new Set();
  const refresh = batched(() => {
    void library.refresh(modified);
    modified = new Set();
  }, SETTLING_TIME);

  let observer: 'starting' | 'running' | 'stopped' = 'starting';
  function onEvent(event: FolderEvent): void {
    if (event.kind === 'stopped') observer = 'stopped';
    else if (!isLookedAt(event.path)) return;
    if (event.kind === 'modified' && library.listing.files.includes(event.path)) modified?.add(event.path);
    else modified = undefined;
    refresh.soon();
  }

  // Chromium can take seconds to start observing, and reports nothing of that time. Polling covers it.
  library.store.watch?.(onEvent).then(
    () => {
      if (observer === 'starting') observer = 'running';
      return library.refresh();
    },
    () => undefined,
  );
  const isObserved = (): boolean => observer === 'running';
  await library.listed;
  for (let waited = 0, took = 0; ;) {
    await pause(Math.max(POLL, took / POLLING_SHARE));
    took = 0;
    if (isObserved() && (waited += POLL) < POLL_WHILE_OBSERVING) continue;
    waited = 0;
    const started = Date.now();
    await library.refresh();
    took = Date.now() - started;
  }
}

const say = sentences({
  'changed-since-listed': ({ name }: { name: string }) =>
    `${name} has changed since the folder was opened. Open the folder again.`,
});

/** All that can be asked of the sessions in a store. It begins to list them at once. */
export function createLibraryApi(store: FileStore, options?: LibraryOptions) {
  const library = new Library(store, options);
  void library.refresh();
  const copies = copying(library);
  return {
    /** From now on, checks sessions in the background, and follows the folder if it can change. */
    keepUpToDate(): void {
      checkInBackground(library);
      if (store.canWrite) void watch(library);
    },

    /** Looks at the folder again; with `path`, only at that session. */
    refresh: (path?: string): Promise<void> => library.refresh(path === undefined ? undefined : new Set([path])),

    /** Where a session's files lie, as far as is known. */
    groupOf(path: string): FileGroup | undefined {
      const listed = library.sessions.get(path);
      return listed && { main: listed.main, sides: listed.sides };
    },

    /** A session's files as they are now. */
    async filesOf(path: string): Promise<(SessionOnDisk & { file: File }) | Refusal> {
      if (!library.sessions.has(path)) await library.settled();
      const listed = await library.current(path);
      const found = readable(listed && (await readGroup(store, listed)));
      // A file that was given without a handle can be read only as it was then.
      if (!isRefusal(found) && !store.canWrite && !(await readRange(found.file, 0, 1).catch(() => undefined)))
        return refuse(say('changed-since-listed', { name: found.file.name }));
      return found;
    },

    readProfile,
    /** A redaction profile as the text of its file, with why it cannot be used and what is private in it. */
    aboutProfile: (profile: Profile) => ({
      text: writeProfile(profile),
      fault: faultOf(profile)?.refused,
      privacy: privacyOf(profile)?.text,
    }),

    /** What a session's own agent can do to it. */
    ownCommands: (path: string): OwnCommand[] => formatAt(path).ownCommands?.(idOfFile(path)) ?? [],

    /** A session's facts, read from the whole file. */
    checked: (path: string): Promise<Facts | undefined> => checkNow(library, path),

    ...searching(library),
    ...scanning(library),
    ...changingFolder(library),
    ...copies.calls,
    ...activity(library, copies.requests),
  };
}
