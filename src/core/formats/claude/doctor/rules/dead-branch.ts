import { sentences } from '../../../../common/sentences';
import { describeCounts, type Counts } from '../../../../conversation/account';
import { conflictMarkersOf, lostBranchesOf, type Sign } from '../../resume/left-branches';
import { countsOf } from '../../resume/omissions';
import { resumeOf } from '../../resume/resume';
import { branchEndsOf } from '../../transcript/branches';
import { graphOf } from '../../transcript/graph';
import { endsTurn } from '../../transcript/replies';
import { isSpoken, named, type Draft, type Entry, type Transcript } from '../../transcript/transcript';
import { endingOf } from '../common/mend-torn';
import { wasLeft } from '../common/open-ends';
import { openEndsOf } from '../common/parents';
import { endOf, joining } from '../common/rejoin';
import { placeOf, type Fix, type Rule } from '../common/rule';
import { tornRecordsOf } from '../common/torn-records';

const MOST_BRANCHES = 5;

interface Loss {
  lost: Counts;
  /** The ids of the session that is lost and of the one that resumes. */
  sessions: string[];
}

const losing =
  (cause: string) =>
  ({ lost }: Loss) =>
    `Resume would leave out ${describeCounts(lost)}. ${cause}`;

const say = sentences({
  'newer-replies': losing('They are on another branch, which is newer than the one that resumes.'),
  'two-writers': losing('Two clients wrote to this session at the same time, each on a branch of its own.'),
  'merge-conflict': losing('The file has a git merge conflict: two copies of the session were continued separately.'),
  'two-sessions': ({ lost, sessions: [other, own] }: Loss) =>
    `This file holds two sessions. Resume would take session ${own}, and leave out ${describeCounts(lost)} of session ${other}.`,
  'left-out': losing('They are not linked to the conversation that resumes, and no rewind explains that.'),
  'pointer-lost':
    'Resume would stop here. The record that marked the real end of the conversation is lost, and may have been on another branch.',
});

const CODES = {
  newer: 'newer-replies',
  'two-writers': 'two-writers',
  'merge-conflict': 'merge-conflict',
  'other-session': 'two-sessions',
  bypassed: 'left-out',
  'past-the-end': 'left-out',
  unlinked: 'left-out',
} as const satisfies Record<Sign, string>;

/** Only an id's own characters, since a finding quotes nothing else of the file. */
function sessionOf(transcript: Transcript, entry: Entry | undefined): string {
  const id = entry && transcript.record(entry).sessionId;
  return typeof id === 'string' && /^[\da-f-]{1,36}$/i.test(id) ? id : '(no id)';
}

/** The other branches that a resume pointer to a lost record could have meant. */
function meantByLostPointer(transcript: Transcript, leaf: Entry): Entry[] {
  const { pointer } = endingOf(transcript);
  const uuid = pointer && named(pointer, 'leafUuid')[0];
  if (!uuid || graphOf(transcript).byUuid(uuid) || tornRecordsOf(transcript).named(uuid)) return [];
  const { loaded } = resumeOf(transcript);
  if (pointer.order < loaded.chain[0]!.order) return [];
  const mayBeMeant = (end: Entry): boolean =>
    end.order < pointer.order &&
    (!wasLeft(transcript, end, leaf) || (endsTurn(transcript, leaf) && !endsTurn(transcript, end)));
  return openEndsOf(transcript).filter((end) => !loaded.has(end) && mayBeMeant(end));
}

/** Whatever the account cannot explain and no repair can simply bring back. */
export const deadBranch: Rule = {
  id: 'dead-branch',
  title: 'Resume takes only one of several branches',
  waitsForLinks: true,
  check({ transcript, resume: { loaded } }) {
    const leaf = loaded.entries.findLast(isSpoken);
    const lost = lostBranchesOf(transcript);
    const records = new Set(lost.flatMap((branch) => branch.records));
    const [first] = lost;
    const ends = first
      ? branchEndsOf(transcript).filter((end) => records.has(end))
      : leaf
        ? meantByLostPointer(transcript, leaf)
        : [];
    if (!first && ends.length === 0) return [];
    // Links that run in a circle have no end.
    if (ends.length === 0) ends.push(first!.talk.at(-1)!);

    const markers = conflictMarkersOf(transcript);
    const unmark = (draft: Draft): void => markers.forEach((marker) => draft.deleteLine(marker));
    const resuming = (verb: string, end: Entry): Fix => ({
      label: `${verb} the branch that ends with ${placeOf(transcript, end)}`,
      shows: end,
      resumesAt: end,
      edit: unmark,
    });
    const newest = ends.sort((a, b) => b.time - a.time).slice(0, MOST_BRANCHES);
    const choices = [...newest.map((end) => resuming('Resume', end)), ...(leaf ? [resuming('Stay on', leaf)] : [])];
    const problem = { at: leaf, losesConversation: true, choices } as const;
    if (!first) return { ...problem, ...say('pointer-lost') };

    if (leaf && first.sign !== 'other-session') {
      const isFirst = first.instead && first.top.order < first.instead.order;
      choices.push({
        label: 'Keep both branches, one after the other',
        resumesAt: isFirst ? leaf : endOf(transcript, first),
        edit(draft) {
          unmark(draft);
          joining(transcript, first)(draft);
        },
      });
    }
    const sessions = [first.talk.at(-1), leaf].map((entry) => sessionOf(transcript, entry));
    return { ...problem, ...say(CODES[first.sign], { lost: countsOf(transcript, records), sessions }) };
  },
};
