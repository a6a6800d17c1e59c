// What is known of a file at one moment, and why that may differ from the disk.
import { sentences, type Sentence } from '../../common/sentences';

/** Stands for one unknown line or, at the end of a text, for any number. */
export const GAP = '\0unknown\0';
/** No line number beyond this is believed. */
const MOST_LINES = 2_000_000;

/** What is known of a file at one moment. */
export interface Content {
  text: string;
  /** Why the text may differ from the file. */
  doubt?: Doubt;
  /** The command that the doubt is about. */
  cause?: string;
  /** Clients record what they read with LF, whatever the file has. */
  knowsEndings?: boolean;
  /** Its pieces came with no line numbers. */
  isUnplaced?: boolean;
}

export const UNKNOWN: Content = { text: GAP };
export const ABSENT: Content = { text: '', knowsEndings: true };

export const isWhole = ({ text }: Content): boolean => !text.includes(GAP);
export const withLf = (text: string): string => text.replaceAll('\r\n', '\n');
export const withCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

export const BOM = '\ufeff';
/** Text as a Read gives it. */
export const asRead = (text: string): string => withLf(text.startsWith(BOM) ? text.slice(1) : text);

/** Lines that can be indexed by number. */
export const placedLines = (content: Content): string[] =>
  content.isUnplaced ? [GAP] : withLf(content.text).split('\n');

/** Puts `seen` in from index `start` on, where lines are unknown. False if a known line says otherwise. */
export function fillIn(lines: string[], start: number, seen: readonly string[], spell = asRead): boolean {
  if (!Number.isInteger(start) || start < 0 || start > MOST_LINES) return false;
  if (lines.at(-1) === GAP) while (lines.length <= start + seen.length) lines.push(GAP);
  return seen.every((line, offset) => {
    const known = lines[start + offset];
    if (known === GAP) lines[start + offset] = line;
    return known === GAP || (known !== undefined && (line === GAP || spell(known) === spell(line)));
  });
}

/** Adds a piece whose place in the file is not known. */
export const withPiece = (content: Content, piece: string): Content => ({
  text: `${isWhole(content) ? GAP : content.text.endsWith(GAP) ? content.text : `${content.text}\n${GAP}`}\n${piece}\n${GAP}`,
  isUnplaced: true,
});

const MARK = '[… not in the transcript …]';

/** The text with one visible mark for each stretch that is unknown. */
export const withGapsMarked = (text: string): string =>
  text.includes(GAP)
    ? text
        .split('\n')
        .filter((line, index, lines) => !line.endsWith(GAP) || line !== lines[index - 1])
        .join('\n')
        .replaceAll(GAP, MARK)
    : text;

// Why a version of a file has its label.

const BASES = {
  'whole-in-call': 'The call holds the whole text.',
  'whole-in-read': 'A Read holds the whole text.',
  'whole-in-original': 'The client recorded the whole text before changing the file.',
  'whole-in-checkpoint': 'A checkpoint holds the whole file.',
  'whole-in-heredoc': 'A heredoc holds the whole text.',
  'heredoc-appended': 'A heredoc was added to the whole known text.',
  'edit-applied': 'The edit was applied to the whole known text.',
};

const DOUBTS = {
  unconfirmed: 'This version comes from a call with no result, which may never have reached the disk.',
  redacted: 'Some of the text was redacted, so placeholders stand where the file had other text.',
  'hook-ran': 'A hook ran on the file since it was last seen whole, and may have reformatted it.',
  'memory-file': 'The client adds to a memory file as it writes it, and its copy of the result is gone.',
  'changed-outside': 'Something else changed the file since it was last seen whole.',
  'replacement-characters': 'The text has replacement characters, so the file may not have been UTF-8.',
  'encoding-unknown': 'The text is complete, but whether it was UTF-8 or UTF-16 is not recorded.',
  'endings-unknown': 'The text is complete, but its line endings are not recorded, and on Windows they are often CRLF.',
  'endings-rewritten': 'This client could rewrite the line endings that it was given.',
  'endings-mixed': 'The file mixes line endings, which clients treat differently.',
  'result-differs': 'The call and its result hold different text. The call’s text is shown here.',
  'diff-differs': 'The client’s diff shows that something else had changed the file.',
  'tabs-lost': 'Some lines come from the client’s diff, which shows tabs as spaces.',
  'cell-replayed': 'The cell edit was replayed, so the notebook’s layout and new cell ids may differ.',
  'final-newline-unknown': 'This version comes from a Read that does not show whether a newline ends the file.',
  'pieced-together': 'The text is pieced together from parts that were seen at different times.',
  'heredoc-expanded': 'The heredoc is unquoted, so the shell replaced its variables. The text is shown as typed.',
  'path-expanded': 'The path has a variable or a wildcard, so Suture cannot tell where the file was written.',
  'folder-unreliable': 'This client’s record of the folder is unreliable, so the file may have been written elsewhere.',
  'may-not-have-run': 'The heredoc depends on another command, so it may not have run.',
  'folder-missing': 'A folder that the command needed was missing.',
};

/** How a whole text came to be known. */
export type Basis = keyof typeof BASES;
/** Why a whole text may differ from the disk. */
export type Doubt = keyof typeof DOUBTS | 'command-ran';

export const asOf = (turn: number | undefined): string =>
  turn === undefined ? 'as of its last change' : `as of turn ${turn}`;

export const reason = sentences({
  ...DOUBTS,
  'command-ran': ({ cause }: { cause: string }) =>
    `“${cause}” ran after the file was last seen whole, and may have changed the file.`,
  'known-whole': ({ basis, assumesLf }: { basis: Basis; assumesLf: boolean }) =>
    assumesLf ? `${BASES[basis]} The client does not record CRLF, so lines end in LF.` : BASES[basis],
  'known-in-part': ({ isUnplaced }: { isUnplaced: boolean }) =>
    `The transcript does not hold the whole file at this point, only these ${isUnplaced ? 'pieces, whose order is not known' : 'lines, in which tabs may show as spaces'}.`,
  'changed-later': ({ until, turn, cause }: { until: Sentence; turn: number | undefined; cause: string }) =>
    `${until.text} This is the file ${asOf(turn)}. ${cause}`,
});
