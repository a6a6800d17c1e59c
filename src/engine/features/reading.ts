import { decode, withoutTerminator } from '../../core/bytes/bytes';
import type { LineId } from '../../core/bytes/document';
import type { MediaPlace } from '../../core/edit/commands/shrink-image';
import { MAIN } from '../../core/edit/history';
import type { Target } from '../../core/edit/plan';
import { imageUrl, mediaAt } from '../../core/redact/gallery';
import { resumeOf } from '../../core/resume/resume';
import { clip, describeRow } from '../../core/timeline/describe-row';
import { rowIndexOf, viewShowing } from '../../core/timeline/reveal';
import type { Clip, RowView } from '../../core/timeline/row-view';
import { buildRows, isMarker, keyOf, targetOf, type Row } from '../../core/timeline/rows';
import { searcher, type Hit } from '../../core/timeline/search';
import type { View } from '../../core/timeline/view';
import { gistOf } from '../../core/transcript/gist';
import { isSubagentFile } from '../../core/transcript/subagents';
import type { Job } from '../jobs';
import type { Session, SessionState } from '../session';

/** A target in the session or, with `file`, in one of its side files. */
export interface Place extends Target {
  file?: string;
}

export interface OutlineItem {
  line: LineId;
  gist: string;
  isSent: boolean;
  isCompaction: boolean;
}

export interface SearchResult {
  hits: (Hit & { target: Place })[];
  isCapped: boolean;
}

const ROW_TEXT = 12_000;
const WHOLE_TEXT = 500_000;
const MOST_HITS = 500;

function* search({ history }: Session, query: string): Job<SearchResult> {
  const hits: SearchResult['hits'] = [];
  for (const [file, transcript] of history.files) {
    if (file !== MAIN && !isSubagentFile(transcript)) continue;
    const hitsIn = searcher(transcript, query);
    for (const [index, entry] of transcript.entries.entries()) {
      for (const hit of hitsIn(entry)) hits.push({ ...hit, target: { ...hit.target, file } });
      if (hits.length >= MOST_HITS) return { hits, isCapped: true };
      if (index % 64 === 0) yield index / transcript.entries.length;
    }
  }
  return { hits, isCapped: false };
}

export function reading(session: Session) {
  const describe = (from: number, to: number, limit: number): RowView[] => {
    const scene = { transcript: session.shown, view: session.view, sideFiles: session.history.sideFiles, limit };
    return session.rows.slice(from, to).map((row) => describeRow(scene, row, { isJudged: session.isWhole }));
  };
  let outlined: { rows: readonly Row[]; outline: Row[] } | undefined;
  const outlineRows = (): Row[] => {
    const { view, rows, shown } = session;
    if (outlined?.rows === rows) return outlined.outline;
    const all = view.shows.prompts ? rows : buildRows(shown, { ...view, shows: { ...view.shows, prompts: true } });
    const outline = all.filter(
      ({ kind, entry, turn }) => kind === 'compaction' || (entry === turn && kind !== 'branches'),
    );
    outlined = { rows, outline };
    return outline;
  };
  const textOf = (file: string, line: LineId): string => {
    const bytes = session.history.files.get(file)?.document.line(line);
    return bytes ? decode(withoutTerminator(bytes)) : '';
  };

  return {
    rows: (from: number, to: number): RowView[] => describe(from, to, ROW_TEXT),
    wholeRow: (index: number): RowView | undefined => describe(index, index + 1, WHOLE_TEXT)[0],
    /** What the rows in a range stand for, without their text. Markers are left out. */
    rowTargets: (from: number, to: number) =>
      session.rows
        .slice(from, to)
        .flatMap((row, offset) =>
          isMarker(row) || row.kind === 'summary'
            ? []
            : { key: keyOf(row), target: targetOf(row), index: from + offset },
        ),
    outlineLength: (): number => outlineRows().length,
    outline: (from: number, to: number): OutlineItem[] =>
      outlineRows()
        .slice(from, to)
        .map(({ entry, kind }) => ({
          line: entry.line,
          gist: kind === 'compaction' ? 'Compacted' : gistOf(session.shown, entry, 90) || 'Image or attachment',
          isSent:
            session.shownPath !== MAIN || isSubagentFile(session.shown) || resumeOf(session.shown).loaded.has(entry),
          isCompaction: kind === 'compaction',
        })),

    setView(change: Partial<View>): SessionState {
      session.view = { ...session.view, ...change };
      return session.state();
    },

    /** Changes the view so that a place has a row, and gives that row's index. */
    reveal(place: Place): { state: SessionState; index: number } {
      session.shownPath = place.file ?? MAIN;
      const view = viewShowing(session.shown, session.view, place);
      if (JSON.stringify(view) !== JSON.stringify(session.view)) session.view = view;
      return { index: rowIndexOf(session.shown, session.rows, place), state: session.state() };
    },

    showFile(path: string | undefined): SessionState {
      session.shownPath = path ?? MAIN;
      return session.state();
    },

    search: (query: string): Promise<SearchResult | undefined> => session.jobs.run('search', search(session, query)),
    rawLines: (lines: LineId[]): Clip[] => lines.map((line) => clip(textOf(session.shownPath, line), WHOLE_TEXT)),
    storedOutput: (path: string): Clip => clip(textOf(path, 0), WHOLE_TEXT),

    image({ line, path, file }: MediaPlace & Place): string | undefined {
      const transcript = session.history.files.get(file ?? session.shownPath);
      const entry = transcript?.entry(line);
      const found = transcript && entry && mediaAt(transcript.record(entry), path);
      return found && imageUrl(found);
    },
  };
}
