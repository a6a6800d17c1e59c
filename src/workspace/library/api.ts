import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import type { OwnCommand } from '../../core/conversation/about';
import { formatAt, idOfFile, type FileGroup } from '../../core/library/layout';
import { faultOf, privacyOf, readProfile, writeProfile, type Profile } from '../../core/secrets/profile';
import type { FileStore } from '../files/file-store';
import { readable, readGroup, type SessionOnDisk } from '../files/session-files';
import { readRange } from '../files/source';
import { activity } from './activity';
import { copying } from './copies';
import type { Facts } from './facts';
import { changingFolder } from './folder-changes';
import { checkInBackground, checkNow } from './health';
import { Library, type LibraryOptions } from './library';
import { scanning } from './scan';
import { scrubbing } from './scrub';
import { searching } from './search';
import { watch } from './watch';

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
    ...scrubbing(library),
    ...changingFolder(library),
    ...copies.calls,
    ...activity(library, copies.requests),
  };
}
