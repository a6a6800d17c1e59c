import { decode, withoutTerminator } from '../../core/bytes/bytes';
import type { LineId } from '../../core/bytes/line-order';
import { groupBy } from '../../core/common/collections';
import type { Job } from '../../core/common/job';
import { isNarrowed, viewListing, withGroupToggled, withTurnToggled, type Item } from '../../core/conversation/fold';
import { find, type Found } from '../../core/conversation/found';
import { MAIN, type MediaPlace, type Place } from '../../core/conversation/places';
import { clip, type Clip, type OutlineItem } from '../../core/conversation/row-view';
import { Query, type Hit } from '../../core/conversation/search';
import { isMarker, type View } from '../../core/conversation/conversation';
import { wholeOf } from '../../core/formats/format';
import { withoutColours } from '../../core/text/words';
import type { Session, SessionState } from '../session/session';
import { showItem, type ShownItem } from './shown-rows';

interface SessionHit extends Hit {
  target: Place;
  /** It is in a stored output that no row refers to, so `target` means nothing. */
  hasNoRow?: boolean;
}

interface SearchResult {
  /** Those of the phrase first, then those that hold all its words; each in the order of the files. */
  hits: SessionHit[];
  isCapped: boolean;
}

const MOST_HITS = 500;

const textOf = ({ history }: Session, file: string, line: LineId): string => {
  const bytes = history.files.has(file) && wholeOf(history.files, file).document.line(line);
  return bytes ? decode(withoutTerminator(bytes)) : '';
};

function* searchSession(session: Session, text: string): Job<SearchResult> {
  const { conversation } = session;
  const hits: SessionHit[] = [];
  const room = (): number => MOST_HITS + 1 - hits.filter(({ isLoose }) => !isLoose).length;
  for (const file of conversation.threadFiles()) {
    if (room() <= 0) break;
    for (const hit of yield* conversation.thread(file).search(text, room()))
      hits.push({ ...hit, target: { ...hit.target, file, mark: text, occurrence: hit.occurrence } });
  }
  const query = new Query(text);
  for (const [path, { document, shape }] of session.history.files) {
    const bytes = shape === 'text' && document.line(0);
    if (!bytes || room() <= 0 || hits.some(({ stored }) => stored === path) || !query.mayBeIn(bytes)) continue;
    const passage = { block: 0, where: 'Stored output', text: decode(bytes), stored: path };
    for (const hit of query.hitsIn(passage, room()))
      hits.push({ ...hit, hasNoRow: true, target: { line: 0, mark: text, occurrence: hit.occurrence } });
    yield 1;
  }
  hits.sort((a, b) => Number(a.isLoose) - Number(b.isLoose));
  return { hits: hits.slice(0, MOST_HITS), isCapped: hits.length > MOST_HITS };
}

const ROW_TEXT = 12_000;
const WHOLE_TEXT = 500_000;

const MOST_CHOICES = 300;

const mostFrequent = <T extends { calls: number }>(choices: T[]): T[] =>
  choices.sort((a, b) => b.calls - a.calls).slice(0, MOST_CHOICES);

export function reading(session: Session) {
  const items = (): Item[] => session.items;

  function setView(change: Partial<View>): SessionState {
    session.view = { ...session.view, ...change };
    return session.state();
  }

  /** The index of the item that shows a row or hides it, or else of the one before. */
  const itemAt = (row: number): number =>
    Math.max(
      0,
      items().findLastIndex((item) => (typeof item === 'number' ? item : item.from) <= row),
    );

  return {
    rows: (from: number, to: number): ShownItem[] =>
      items()
        .slice(from, to)
        .map((_, offset) => showItem(session, from + offset, ROW_TEXT)!),
    wholeRow: (index: number, limit = WHOLE_TEXT): ShownItem | undefined => showItem(session, index, limit),

    /** What the items in a range stand for, folded rows included, without their text. Markers are left out. */
    rowTargets(from: number, to: number) {
      const indexes = new Map<number, number>();
      for (const [offset, item] of items().slice(from, to).entries()) {
        if (typeof item === 'number') indexes.set(item, from + offset);
        else if (!item.isOpen) for (let row = item.from; row < item.to; row++) indexes.set(row, from + offset);
      }
      return [...indexes].flatMap(([row, index]) => {
        const { key, target, kind } = session.rows.head(row);
        return isMarker({ kind }) || kind === 'summary' ? [] : { key, target, index };
      });
    },

    /** Opens or closes a group, or the turn of a row. */
    toggleFold(index: number): SessionState {
      const { rows, view } = session;
      const item = items()[index];
      if (item === undefined) return session.state();
      return setView({
        folding:
          typeof item === 'number'
            ? withTurnToggled(rows, view.folding, item)
            : withGroupToggled(rows, view.folding, item),
      });
    },

    /** Changes the view, and gives the new index of what was at `index`, so that the reader keeps their place. */
    setViewAround(change: Partial<View>, index: number): { state: SessionState; index: number } {
      const item = items()[index];
      const target =
        item === undefined ? undefined : session.rows.head(typeof item === 'number' ? item : item.from).target;
      const narrows = isNarrowed({ ...session.view, ...change });
      // A subagent that stands in this thread is unfolded for as long as a filter looks into it.
      const subagents = narrows ? session.thread.inlineSubagents() : [];
      const state = setView(narrows === isNarrowed(session.view) ? change : { ...change, subagents });
      return { state, index: target && index > 0 ? itemAt(session.rows.indexOf(target)) : 0 };
    },

    /** What the rows can be narrowed to, the most frequent first. */
    filterChoices() {
      const { rows } = session;
      const own = Array.from({ length: rows.length }, (_, index) => rows.head(index).call?.name ?? []).flat();
      const names = [...own, ...session.callFilter.withoutRow(rows, session.shownPath).map(({ name }) => name)];
      return {
        tools: mostFrequent([...groupBy(names, (name) => name)].map(([name, { length }]) => ({ name, calls: length }))),
        files: mostFrequent(session.callFilter.files()),
      };
    },

    outlineLength: (): number => session.thread.outline(session.view).length,
    outline: (from: number, to: number): OutlineItem[] => session.thread.outline(session.view).slice(from, to),

    setView,

    /** Changes the view so that a place has a row, unfolded, and gives that row's index. */
    reveal(given: Place): { state: SessionState; index: number } {
      const place = session.conversation.shownAt?.(given) ?? given;
      session.shownPath = place.file ?? MAIN;
      const showing = session.thread.viewShowing(session.view, place);
      if (JSON.stringify(showing) !== JSON.stringify(session.view)) session.view = { ...session.view, ...showing };
      const { rows } = session;
      const row = rows.indexOf(place);
      const target = row < 0 ? undefined : { place, key: rows.head(row).key };
      const isListed = session.narrowed?.rows.includes(row);
      const listing = isListed ? session.view : viewListing(rows, { ...session.view, only: undefined }, row);
      const state = setView({ ...listing, target });
      return { state, index: items().indexOf(row) };
    },

    showFile(path: string | undefined): SessionState {
      session.shownPath = path ?? MAIN;
      return setView({ target: undefined });
    },

    search: (query: string): Promise<SearchResult> => session.ask('search', searchSession(session, query)),
    rawLines: (lines: LineId[]): Clip[] =>
      lines.map((line) => clip(textOf(session, session.shownPath, line), WHOLE_TEXT)),
    storedOutput(path: string, mark?: string, limit = WHOLE_TEXT, occurrence = 0): Clip & { found: Found | undefined } {
      const text = withoutColours(textOf(session, path, 0));
      return {
        ...clip(text, limit),
        found: find([{ block: 0, where: path, text }], { line: 0, mark, occurrence }, limit),
      };
    },

    image: (place: MediaPlace & Place): string | undefined =>
      session.conversation.thread(place.file ?? session.shownPath).image(place),
  };
}
