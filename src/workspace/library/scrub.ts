import type { Refusal } from '../../core/common/sentences';
import { formatAt, USUAL_HOME } from '../../core/library/layout';
import { BACKUPS_FOLDER } from '../../core/library/listed-paths';
import type { ScrubOptions } from '../api/api.d';
import { storedFiles } from '../backups/backups';
import { homeArea, type Area } from '../bulk/agent-files';
import { scrubAreas, type ScrubResult } from '../bulk/scrub';
import { orRefusal } from '../files/failure';
import type { Work } from '../jobs/jobs';
import { listBackups } from './folder-changes';
import type { Library } from './library';

export type LibraryScrubbed = ScrubResult & { isHomeOpen: boolean };

/** The agent's own folder, if it is open. Many a folder of the user's has a `projects` in it too. */
async function openHome({ store }: Library): Promise<Area | undefined> {
  const home = store.homeOf?.('project/session');
  const isAgents = home && (home.name === USUAL_HOME.name || (await home.read(USUAL_HOME.promptHistory!.file)));
  return isAgents ? homeArea(home, store, `${home.name}/`) : undefined;
}

/** Where the agent's own folder is not open, only sessions and their backups are searched. */
export async function areasOf(library: Library): Promise<{ areas: Area[]; isHomeOpen: boolean }> {
  const { store } = library;
  const home = await openHome(library);
  const isOthers = (path: string): boolean => !formatAt(path).canSaveInPlace;
  async function* paths(): AsyncGenerator<string> {
    const files = new Set([...library.sessions.values()].flatMap(({ main, sides }) => [main, ...sides.values()]));
    yield* [...files].filter((path) => !home || isOthers(path));
    for (const { path } of home ? [] : await listBackups(library))
      for (const name of (await storedFiles(store, path)).keys()) yield `${path}/${name}`;
  }
  const listed: Area = {
    store,
    prefix: '',
    paths,
    kindOf: (path) => (path.includes(`${BACKUPS_FOLDER}/`) ? 'backup' : isOthers(path) ? 'other-agent' : 'file'),
    sessions: { store, folder: '' },
  };
  return { areas: home ? [home, listed] : [listed], isHomeOpen: home !== undefined };
}

/** Finding leaked values in a whole history, and taking them out. */
export function scrubbing(library: Library) {
  return {
    /** If it is aborted once it has begun to change files, it stops after the present one and says what is left. */
    async scrub(request: ScrubOptions, work?: Work): Promise<LibraryScrubbed | Refusal> {
      await library.refresh();
      const { areas, isHomeOpen } = await areasOf(library);
      const result = await library.whileBusy(() => orRefusal(scrubAreas(areas, request, work)));
      // The cache knows sessions by their titles, which can hold a value.
      if (!request.dryRun) await library.cache.clear().then(() => library.refresh());
      return { ...result, isHomeOpen };
    },
  };
}
