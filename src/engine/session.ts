import { diagnose } from '../core/doctor/diagnose';
import { History, MAIN } from '../core/edit/history';
import { REDACTION, REPLACEMENT } from '../core/edit/plan';
import { aboutOf, type About } from '../core/timeline/about';
import { buildRows, type Row } from '../core/timeline/rows';
import { DEFAULT_VIEW, type View } from '../core/timeline/view';
import { Transcript } from '../core/transcript/transcript';
import { Jobs } from './jobs';

/** What the page holds of an open session. It asks for everything else, a window at a time. */
export interface SessionState {
  /** Changes whenever the content does. */
  revision: number;
  /** Changes whenever the rows do. */
  layout: number;
  name: string;
  size: number;
  about: About;
  view: View;
  rowCount: number;
  /** The side file whose conversation is shown instead of the session's own. */
  shownFile: string | undefined;
  sideFiles: string[];
  /** Undefined until the whole file is read. */
  problems: number | undefined;
  changedLines: number;
  /** Whether a redaction or a replacement is among the changes. */
  isRedacted: boolean;
  undoLabel: string | undefined;
  redoLabel: string | undefined;
}

/** One open session: its files with their history, and the view of them. */
export class Session {
  readonly jobs = new Jobs();
  name = '';
  history = new History(new Map([[MAIN, Transcript.of()]]));
  view = DEFAULT_VIEW;
  shownPath = MAIN;
  isWhole = false;
  private revision = 0;
  private layout = 0;
  private seen: { files: unknown; shown: Transcript; view: View; rows: Row[] } | undefined;
  private prepared: { transcript: Transcript; view: View; rows: Row[] } | undefined;

  get transcript(): Transcript {
    return this.history.main;
  }

  /** The transcript in the conversation pane. */
  get shown(): Transcript {
    return this.history.files.get(this.shownPath) ?? this.transcript;
  }

  get rows(): readonly Row[] {
    const { seen, shown, view } = this;
    const { files } = this.history;
    if (seen?.files === files && seen.shown === shown && seen.view === view) return seen.rows;
    if (seen?.files !== files) this.revision++;
    this.layout++;
    this.seen = { files, shown, view, rows: this.prepare(shown) };
    return this.seen.rows;
  }

  /** Builds a transcript's rows. Done for a preview while the user reads it, this leaves Apply little to do. */
  prepare(transcript: Transcript): Row[] {
    const { view } = this;
    if (this.prepared?.transcript !== transcript || this.prepared.view !== view) {
      this.prepared = { transcript, view, rows: buildRows(transcript, view) };
      aboutOf(transcript);
    }
    return this.prepared.rows;
  }

  /** Replaces the files, and forgets the history. The view stays. */
  load(files: ReadonlyMap<string, Transcript>, { isWhole = true } = {}): void {
    this.history = new History(files);
    this.isWhole = isWhole;
  }

  state(): SessionState {
    const { history, transcript, rows } = this;
    return {
      revision: this.revision,
      layout: this.layout,
      name: this.name,
      size: transcript.document.size,
      about: aboutOf(transcript),
      view: this.view,
      rowCount: rows.length,
      shownFile: this.shownPath === MAIN ? undefined : this.shownPath,
      sideFiles: [...history.sideFiles.keys()],
      problems: this.isWhole ? diagnose(transcript).problems.length : undefined,
      changedLines: [...history.files.values()].reduce((sum, { document }) => sum + document.changedLines().length, 0),
      isRedacted: history.includes(REDACTION) || history.includes(REPLACEMENT),
      undoLabel: history.nextUndo?.label,
      redoLabel: history.nextRedo?.label,
    };
  }
}
