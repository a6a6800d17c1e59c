import { unzipSync } from 'fflate';
import { concat, type Bytes } from '../../core/bytes/bytes';
import type { Job } from '../../core/common/job';
import type { Sentence } from '../../core/common/sentences';
import type { IndexedFile } from '../../core/document/indexed-file';
import type { Redacted } from '../../core/leak-check/verdict';
import { htmlBody } from '../../core/reports/export/html';
import { STYLE } from '../../core/reports/export/html-style';
import { secretsIn } from '../../core/secrets/scan';
import type { ExportCheck, Removed, Verdict } from '../../core/secrets/verdict';
import { checkExport, checkFiles } from '../export/check-export';
import { blobOfExport, isDocument, makeExport, type Export, type ExportOptions } from '../export/make-export';
import { LONGEST_LINE, readRange } from '../files/source';
import { finish } from '../jobs/jobs';
import type { Session } from '../session/session';
import { exportRedacted, sharedCopyOf, sourceOf, type Redaction } from './redaction';

/** What the user should know of an export before it leaves. */
export interface ExportReport extends ExportCheck {
  leftOut: Sentence[];
  /** Doctor's titles for what hid records of the file. The export has those records. */
  unhidden: string[];
  /** For a shared copy. */
  removed?: Removed;
  unopened: string[];
}

/** A shared copy is checked as it is made. */
interface Made {
  made: Export;
  verdict?: Verdict;
  unhidden?: string[];
}

/** The start of the HTML page, apart from its style. */
interface ExportPreview {
  html: string;
  style: string;
  isWhole: boolean;
}

const LONGEST_PREVIEW = 400_000;

export const blobOf = ({ document }: IndexedFile): Blob =>
  new Blob(document.pieces(), { type: 'application/x-ndjson' });

/** A zip is judged by its members. One that cannot be unpacked is left for the check to call unreadable. */
function membersOf(name: string, pieces: Bytes[]): Export['members'] {
  if (!name.endsWith('.zip')) return [{ name, pieces }];
  try {
    const members = Object.entries(unzipSync(concat(pieces)));
    return members.map(([path, bytes]) => ({ name: `${name}/${path}`, pieces: [bytes] }));
  } catch {
    return [{ name, pieces }];
  }
}

async function piecesOf(content: Blob): Promise<Bytes[]> {
  const pieces: Bytes[] = [];
  for (let at = 0; at < content.size; at += LONGEST_LINE) pieces.push(await readRange(content, at, at + LONGEST_LINE));
  return pieces;
}

export function exporting(session: Session) {
  let last: { key: string; result: Promise<Made> } | undefined;
  let copy: { key: string; redaction: Redaction & { unhidden: string[] } } | undefined;

  const keyOf = (options: unknown): string =>
    JSON.stringify([session.revision, session.name, session.view.branches, session.shownPath, options]);

  function* making(options: ExportOptions): Job<Made> {
    if (!options.redacts) return { made: yield* makeExport(sourceOf(session), options) };
    // Another title, depth or kind of document needs no new redaction.
    const key = keyOf([options.redacts, options.includesImages, isDocument(options), !options.selection]);
    if (copy?.key !== key) copy = { key, redaction: yield* sharedCopyOf(session, options) };
    const { redaction } = copy;
    const { made, ...verdict } = yield* exportRedacted(redaction, options);
    return { made, verdict, unhidden: redaction.unhidden };
  }

  /** The export that a dialog is showing. Asking for another one cancels it. */
  function shown(options: ExportOptions): Promise<Made> {
    const key = keyOf(options);
    if (last?.key !== key) last = { key, result: session.ask('export', making(options)) };
    return last.result;
  }

  async function exportFile(options: ExportOptions): Promise<{ name: string; content: Blob }> {
    const ready = last?.key === keyOf(options) && (await last.result.catch(() => undefined));
    const { made } = ready || (await session.run(making(options)));
    return { name: made.name, content: await blobOfExport(made) };
  }

  function redacted(): Redacted {
    const values = session.history.redacted;
    return { values, hasForgottenValues: session.history.hasUnknownValues };
  }

  return {
    exportFile,
    exportSession: async (options: ExportOptions = { format: 'jsonl' }): Promise<Blob> =>
      (await exportFile(options)).content,

    currentFiles: (): { path: string; content: Blob }[] =>
      [...session.history.files].map(([path, file]) => ({ path, content: blobOf(file) })),

    async previewExport(options: Omit<ExportOptions, 'format'>): Promise<ExportPreview | undefined> {
      const content = (await shown({ format: 'html', ...options })).made.content;
      if (!('document' in content)) return undefined;
      let html = '';
      for (const part of htmlBody(content.document)) {
        if (html.length > LONGEST_PREVIEW) return { html, style: STYLE, isWhole: false };
        html += part;
      }
      return { html, style: STYLE, isWhole: true };
    },

    async checkExport(options: ExportOptions): Promise<ExportReport> {
      const values = redacted();
      const { made, verdict, unhidden = [] } = await shown(options);
      const check = verdict?.check ?? (await session.ask('check', checkExport(made, values)));
      const report = { ...check, removed: verdict?.removed, unopened: verdict?.unopened ?? [], leftOut: [], unhidden };
      const { content } = made;
      if (!('document' in content)) return report;
      return { ...report, leftOut: content.document.leftOut, unhidden: [...unhidden, ...content.unhidden] };
    },

    /** The kinds of the session's secrets that some content holds, those known only by their origin too. */
    async secretsHeldBy(content: Blob): Promise<string[]> {
      const values = await finish(secretsIn(session.history.files));
      const { found, remaining } = await finish(
        checkFiles([{ name: 'content', pieces: await piecesOf(content) }], { values }),
      );
      const known = [...new Set(found.map(({ value }) => value))].map((index) => values[index]!.kind);
      return known.length >= remaining.length ? known : remaining;
    },

    /** Checks anything else that leaves the page. */
    async checkContent(content: Blob, name = 'the text'): Promise<ExportCheck> {
      const pieces = await piecesOf(content);
      return session.run(checkFiles(membersOf(name, pieces), redacted()));
    },
  };
}
