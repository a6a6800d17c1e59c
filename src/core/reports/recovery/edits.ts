import { arrayOf, numberOf, objectOf, parseRecord, stringOf, type JsonObject } from '../../common/json';
import { isAllCrlf, withLineEndingsOf } from '../../text/line-endings';
import {
  ABSENT,
  asRead,
  fillIn,
  GAP,
  isWhole,
  placedLines,
  UNKNOWN,
  withCrlf,
  withLf,
  withPiece,
  type Content,
} from './content';

interface Replacement {
  from: string;
  to: string;
  isAll: boolean;
}

/** One hunk of the client's own diff. `start` counts from 0. */
interface Hunk {
  start: number;
  rows: string[];
}

/** The result's strings come first: they are what was matched, and what the user changed before accepting. */
export function replacementsOf(input: JsonObject, display: JsonObject): Replacement[] {
  const edits = input.edits ? arrayOf(display.userModified ? (display.edits ?? input.edits) : input.edits) : [input];
  return edits.map(objectOf).map((edit) => ({
    from: withLf(stringOf(display.oldString) || (stringOf(edit.old_string) ?? '')),
    to: withLf((display.userModified ? stringOf(display.newString) : undefined) ?? stringOf(edit.new_string) ?? ''),
    isAll: edit.replace_all === true || edit.replace_all === 'true' || display.replaceAll === true,
  }));
}

/** The text as the client would change it, or undefined where it would refuse. */
export function replaced(text: string, replacements: readonly Replacement[]): string | undefined {
  let result = text;
  for (const { from, to, isAll } of replacements) {
    if (from === '') {
      if (result.trim() !== '' && result !== GAP) return undefined;
      result = to;
      continue;
    }
    const pieces = result.split(from);
    if (pieces.length === 1 || (pieces.length > 2 && !isAll)) return undefined;
    // Deleting the end of a line takes its newline too.
    const takesNewline = to === '' && !from.endsWith('\n') && result.includes(`${from}\n`);
    result = (takesNewline ? result.split(`${from}\n`) : pieces).join(to);
  }
  return result;
}

const hunksOf = (display: JsonObject): Hunk[] =>
  arrayOf(display.structuredPatch).map((hunk) => ({
    start: Math.max(0, (numberOf(objectOf(hunk).oldStart) ?? 1) - 1),
    rows: arrayOf(objectOf(hunk).lines).flatMap((row) => (typeof row === 'string' && /^[ +-]/.test(row) ? row : [])),
  }));

/** The client's diff is for display: each leading tab has become two spaces. */
const asDrawn = (text: string): string =>
  asRead(text)
    .replace(/\r$/, '')
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
const drawAlike = (a: string, b: string): boolean => a === b || asDrawn(a).trimEnd() === asDrawn(b).trimEnd();

/** The lines before and after the hunks, with what they show filled in. Undefined if they do not fit. */
function patched(lines: string[], hunks: readonly Hunk[]): [before: string, after: string] | undefined {
  const oldSide = ({ rows }: Hunk): string[] => rows.filter((row) => row[0] !== '+').map((row) => row.slice(1));
  if (hunks.length === 0 || !hunks.every((hunk) => fillIn(lines, hunk.start, oldSide(hunk), asDrawn))) return undefined;
  const after: string[] = [];
  let at = 0;
  for (const { start, rows } of hunks) {
    while (at < start) after.push(lines[at++]!);
    for (const row of rows) {
      if (row[0] !== '-') after.push(row[0] === '+' ? row.slice(1).replace(/\r$/, '') : lines[at]!);
      if (row[0] !== '+') at++;
    }
  }
  return [lines.join('\n'), after.concat(lines.slice(at)).join('\n')];
}

function withEndingsOf(before: Content, text: string, doubt = before.doubt): Content {
  if (!before.text.includes('\r\n')) return { ...before, text, doubt };
  if (isAllCrlf(before.text)) return { ...before, text: withCrlf(text), doubt };
  doubt ??= 'endings-mixed';
  return { ...before, text: withLineEndingsOf(before.text, text), doubt };
}

/** A file before and after an Edit or MultiEdit. The call can show more of what was there before. */
export function edited(known: Content, replacements: readonly Replacement[], display: JsonObject): [Content, Content] {
  const hunks = hunksOf(display);
  const text = replaced(withLf(known.text), replacements);
  const [filled, drawn] = patched(placedLines(known), hunks) ?? [];
  if (isWhole(known)) {
    if (text !== undefined && (hunks.length === 0 || (drawn !== undefined && drawAlike(text, drawn))))
      return [known, withEndingsOf(known, text)];
    // The client did other than it was asked, as when it curls quotes to match the file's.
    const hasTabs = /^\t/m.test(text ?? known.text) || replacements.some(({ to }) => to.includes('\t'));
    if (drawn !== undefined) return [known, withEndingsOf(known, drawn, hasTabs ? 'tabs-lost' : known.doubt)];
    if (text === undefined) return edited(UNKNOWN, replacements, display);
    return [known, withEndingsOf(known, text, 'diff-differs')];
  }
  if (replacements[0]?.from === '') {
    const created = replaced('', replacements);
    if (created !== undefined) return [ABSENT, { text: created }];
  }
  if (filled !== undefined && drawn !== undefined) {
    const own = replaced(filled, replacements);
    const after = own !== undefined && drawAlike(own, drawn) ? own : drawn;
    return [{ text: filled }, { text: after, doubt: known.doubt ?? 'tabs-lost' }];
  }
  if (hunks.length > 0 && known !== UNKNOWN) return edited(UNKNOWN, replacements, display);
  // Unknown lines may hold further matches, and then the line numbers no longer hold.
  const isUnplaced = known.isUnplaced || replacements.some(({ isAll }) => isAll);
  if (text !== undefined) return [known, { ...known, text, isUnplaced }];
  const withSide = (side: 'from' | 'to'): Content =>
    replacements.reduce((sofar, edit) => withPiece(sofar, edit[side]), known);
  return [withSide('from'), withSide('to')];
}

function withCellEdited(text: string, input: JsonObject): string | undefined {
  const notebook = parseRecord(asRead(text));
  if (!notebook || !Array.isArray(notebook.cells)) return undefined;
  const { cells } = notebook;
  const { cell_id: id, cell_number: number, new_source: source, cell_type: type, edit_mode: mode } = input;
  const found = cells.findIndex((cell) => id !== undefined && objectOf(cell).id === id);
  const index = found >= 0 ? found : Number(number ?? /^cell-(\d+)$/.exec(stringOf(id) ?? '')?.[1]);
  const unrun = (cellType: unknown) => (cellType === 'code' ? { execution_count: null, outputs: [] } : {});
  if (mode === 'insert' && (id === undefined || index in cells)) {
    const cell = { cell_type: type ?? 'code', source, metadata: {}, ...unrun(type ?? 'code') };
    cells.splice(id === undefined ? index || 0 : index + 1, 0, cell);
  } else if (!(index in cells)) return undefined;
  else if (mode === 'delete') cells.splice(index, 1);
  else {
    const cell = objectOf(cells[index]);
    cells[index] = { ...cell, source, ...unrun(cell.cell_type), cell_type: type ?? cell.cell_type };
  }
  return JSON.stringify(notebook, null, 1);
}

/** A notebook after a NotebookEdit. Most clients record the whole of it. */
export function afterNotebookEdit(known: Content, input: JsonObject, display: JsonObject): Content {
  const recorded = stringOf(display.updated_file);
  if (recorded)
    return { text: isAllCrlf(known.text) ? withCrlf(recorded) : recorded, knowsEndings: known.knowsEndings };
  const text = withCellEdited(known.text, input);
  if (text === undefined) return withPiece(known.isUnplaced ? known : UNKNOWN, stringOf(input.new_source) ?? '');
  return { text, doubt: 'cell-replayed' };
}
