import { graphOf } from './graph';
import { derived, isLinkable, named, type Entry } from './transcript';

/**
 * The uuid that a record had before its own was removed or changed: the lines just after the record go on from an id
 * that no record has.
 */
export const lostIdsOf = derived((transcript) => {
  const { byUuid } = graphOf(transcript);
  const lostIds = new Map<Entry, string>();
  const seen = new Set<string>();
  let previous: Entry | undefined;
  for (const entry of transcript.entries) {
    const [pointed] = entry.type === 'last-prompt' ? named(entry, 'leafUuid') : named(entry, 'logicalParentUuid');
    const uuid = entry.parentUuid ?? pointed;
    if (uuid && !byUuid(uuid) && !seen.has(uuid)) {
      seen.add(uuid);
      if (previous && !lostIds.has(previous)) lostIds.set(previous, uuid);
    }
    if (isLinkable(entry)) previous = entry;
    else if (entry.form === 'unreadable') previous = undefined;
  }
  return lostIds;
});
