// This computer's history beyond its sessions: the archives, and what is left of sessions that are gone.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../core/common/paths';
import { ARCHIVE_FOLDER } from '../core/library/listed-paths';
import { copiesBeside, notLookedIn, type Copy, type Places, type Reach } from '../workspace/archive/copies';
import { chosenFolders } from '../workspace/archive/format';
import { reasonFor } from '../workspace/files/failure';
import type { Listing } from '../workspace/files/session-files';
import { diskStore } from './disk-store';
import { folderOfHome, projectsFolder } from './homes';
import type { Found, Target } from './targets';

export const usualArchive = (): string => join(folderOfHome(), ARCHIVE_FOLDER);

/** Every folder that has been an archive, the one in use first. A chosen one may be out of reach now. */
export async function archiveFolders(): Promise<string[]> {
  const chosen = await chosenFolders(diskStore(folderOfHome()));
  return [...new Set([...chosen.reverse(), ...[usualArchive()].filter(existsSync)])];
}

/** An archive's store is named by its whole path. */
export const placesWith = (archives: readonly string[]): Places => ({
  projects: diskStore(projectsFolder()),
  home: diskStore(folderOfHome()),
  archives: archives.map((folder) => ({ ...diskStore(folder), name: folder })),
});

/** A copy in the trash, or a session of which only prompts are left, goes by the path that its session had. */
export function pathOf({ kind, name, group: { main }, archived }: Copy): string {
  if (archived) return join(archived.archive.name, archived.folder, main);
  return join(projectsFolder(), kind === 'set-aside' ? folderOf(main) + name : main);
}

/** `listing` is that of the projects. */
export async function copiesFound(listing: Listing, reach: Reach): Promise<Found> {
  const warnings: string[] = [];
  const folders = await archiveFolders().catch((error: unknown) => {
    warnings.push(notLookedIn('the folders that were chosen for an archive', reasonFor(error).text));
    return [usualArchive()].filter(existsSync);
  });
  for (const folder of folders)
    if (!existsSync(folder)) warnings.push(notLookedIn(`the archive ${folder}`, 'That folder is not there.'));
  const targets = (await copiesBeside(placesWith(folders), listing, reach, warnings)).map((copy): Target => ({
    path: pathOf(copy),
    id: copy.id,
    store: copy.store,
    group: copy.group,
    isNamed: false,
    copy,
  }));
  return { targets, unread: [], warnings };
}
