import { decode } from '../../../bytes/bytes';
import type { LineId } from '../../../bytes/line-order';
import type { Job } from '../../../common/job';
import type { Reason } from '../../../conversation/account';
import type { Conversation, Section, Thread } from '../../../conversation/conversation';
import { imageAt } from '../../../conversation/media';
import { interleave, MAIN, type Origin } from '../../../conversation/places';
import { countedOnce } from '../../../conversation/requests';
import { collectHits, Query, type Passage } from '../../../conversation/search';
import type { Files } from '../../../document/files';
import { oneLine } from '../../../text/words';
import { passagesOfItem } from '../records/items';
import { aboutRollout } from './about';
import { callsOf, originOf } from './calls';
import { EARLIER, memberAt, membersIn, subagentOf, subagentsIn, type Member } from './family';
import { inheritanceOf } from './join';
import { isBorrowed, isCall, linesOf, lineWithId, startsTurn, type Line } from './lines';
import { requestsOf } from './requests';
import { itemOn, type Entry, type Rollout } from './rollout';
import { rowsOf, viewShowing } from './rows';
import { reasonFor } from './sent';

/** A rollout has no branches, so only compactions part it. */
function sectionsOfRollout(transcript: Rollout): Section[] {
  const sections: Section[] = [];
  for (const line of linesOf(transcript)) {
    const begins = sections.length === 0 ? startsTurn(line) && 'start' : line.kind === 'compaction' && 'compaction';
    if (begins) {
      const { place, time } = originOf(line);
      const parent = begins === 'start' ? undefined : sections.length - 1;
      sections.push({ parent, begins, place, time, gist: '', prompts: 0, replies: 0, isResumed: true });
    }
    const section = sections.at(-1);
    if (section && startsTurn(line)) {
      section.prompts++;
      section.gist ||= line.gist!;
    } else if (section && line.voice === 'answer' && !line.isCopy) section.replies++;
  }
  return sections;
}

/** A call's row shows its first output, or all that was printed if the command went on after that. */
function isShown({ kind, owner, isCopy }: Line): boolean {
  if (kind === 'end' && owner?.result) return owner.result.process !== undefined;
  return !isCopy && !(kind === 'result' && owner?.end && owner.result?.process !== undefined);
}

function passagesOn(rollout: Rollout, line: Line | undefined): Passage[] {
  if (!line || !isShown(line)) return [];
  if (line.kind === 'unreadable')
    return [{ block: 0, where: 'Unreadable line', text: decode(rollout.bytes(line.entry)) }];
  const passages = passagesOfItem(itemOn(rollout, line));
  return line.kind === 'end' && line.owner ? passages.filter(({ isOutput }) => isOutput) : passages;
}

function search(rollout: Rollout, query: Query, most: number) {
  const searched = linesOf(rollout).filter(({ kind, isRepeated }) => kind !== 'other' && !isRepeated);
  // A call's arguments are escaped twice, which the quick test of its bytes does not see through.
  const read = (line: Line): Passage[] =>
    line.kind === 'call' || query.mayBeIn(rollout.bytes(line.entry)) ? passagesOn(rollout, line) : [];
  // A script and its output mostly repeat its steps.
  const isFoundInSteps = ({ owner, steps = owner?.ranBy?.steps }: Line): boolean =>
    steps?.some((step) => query.inPassages(read(step)).length > 0) === true;
  const lines = searched.map((one) => ({ line: one.entry.line, one }));
  return collectHits(query, lines, ({ one }) => (isFoundInSteps(one) ? [] : read(one)), most);
}

/** The session's own line that was taken from a line of a side file. */
function takenFrom(files: Files<Entry>, path: string): Map<LineId, LineId> {
  const taken = [...inheritanceOf(memberAt(files, MAIN).rollout).lines];
  return new Map(taken.flatMap(([own, { file, entry }]) => (file === files.get(path) ? [[entry.line, own]] : [])));
}

function threadOf(files: Files<Entry>, path: string): Thread {
  const { rollout } = memberAt(files, path);
  const subagents = subagentsIn(files);
  const lines = linesOf(rollout);
  const kept =
    path.startsWith(EARLIER) && memberAt(files, MAIN).rollout !== files.get(MAIN) ? takenFrom(files, path) : undefined;
  const whyUnsent = (line: Line): Reason | undefined =>
    kept && !line.inherited && !kept.has(line.entry.line) ? 'reverted' : reasonFor(rollout, line);
  return {
    rows: (view) => rowsOf(rollout, view, subagents, whyUnsent),
    outline() {
      const listed = lines.filter((line) => startsTurn(line) || line.kind === 'compaction');
      return {
        length: listed.length,
        slice: (from, to) =>
          listed.slice(from, to).map((line) => ({
            line: line.entry.line,
            gist: line.kind === 'compaction' ? 'Compacted' : oneLine(line.gist ?? '', 90) || 'Image or attachment',
            isSent: whyUnsent(line) === undefined,
            isCompaction: line.kind === 'compaction',
          })),
      };
    },
    viewShowing: (view, { line }) => viewShowing(rollout, view, line),
    inlineSubagents: () => [],
    search: (text, most) => search(rollout, new Query(text), most),
    passagesAt: (id) => passagesOn(rollout, lineWithId(rollout, id)),
    image({ line, path: inRecord }) {
      const entry = rollout.entry(line);
      return imageAt(entry && rollout.record(entry), inRecord);
    },
  };
}

type Deed = Origin & { id: string | undefined };

/**
 * The calls or the requests of all of a session's rollouts. Those of a turn that was reverted are among them, because
 * the commands ran and the requests were paid for.
 */
function* gather<T extends Deed>(files: Files<Entry>, read: (member: Member) => Job<T[]>): Job<T[][]> {
  const main = memberAt(files, MAIN);
  const subagents = subagentsIn(files);
  const own = yield* read(main);
  const seen = new Set(own.map(({ id }) => id));
  const elsewhere = (deed: T, { path, agent }: Member, turn: Origin['turn']): T[] =>
    seen.has(deed.id) ? [] : [{ ...deed, place: { ...deed.place, file: path }, agent, turn }];
  const reverted: T[] = [];
  for (const earlier of membersIn(files, EARLIER)) {
    for (const deed of yield* read(earlier)) {
      reverted.push(...elsewhere(deed, earlier, undefined));
      seen.add(deed.id);
    }
  }
  const threads = [reverted.length > 0 ? [...own, ...reverted].sort((a, b) => a.time - b.time) : own];
  const launches = linesOf(main.rollout).filter((line) => isCall(line) && line.agent);
  const turns = new Map(launches.map((line) => [subagentOf(subagents, line), line.turn]));
  for (const subagent of subagents)
    threads.push((yield* read(subagent)).flatMap((deed) => elsewhere(deed, subagent, turns.get(subagent))));
  return threads;
}

export function codexConversation(files: Files<Entry>): Conversation {
  const { rollout } = memberAt(files, MAIN);
  return {
    about: () => aboutRollout(rollout),
    threadFiles: () => [MAIN, ...subagentsIn(files).map(({ path }) => path)],
    thread: (path) => threadOf(files, path),
    shownAt(place) {
      const line = place.file ? takenFrom(files, place.file).get(place.line) : undefined;
      return line === undefined ? place : { ...place, file: MAIN, line };
    },
    storedOutput: () => '',
    *calls() {
      const subagents = subagentsIn(files);
      return interleave(yield* gather(files, (member) => callsOf(member.rollout, subagents)));
    },
    *requests() {
      return interleave(countedOnce(yield* gather(files, (member) => requestsOf(member.rollout))));
    },
    sections: () => sectionsOfRollout(rollout),
    recorded() {
      const subagents = subagentsIn(files);
      // What a fork's source began is that session's to pay for.
      const launches = [rollout, ...subagents.map((member) => member.rollout)].flatMap((one) =>
        linesOf(one).filter((line) => isCall(line) && line.agent && !isBorrowed(one, line)),
      );
      return {
        clientCost: undefined,
        missingSubagents: launches.filter((line) => !subagentOf(subagents, line)).length,
      };
    },
  };
}
