import { plan, type Command, type Planned } from '../../core/commands';
import { isRefusal, refuse, sentences, type Refusal } from '../../core/common/sentences';
import type { Abilities, About } from '../../core/conversation/about';
import {
  DEFAULT_VIEW,
  type Conversation,
  type Rows,
  type Thread,
  type View,
} from '../../core/conversation/conversation';
import { finished, type Job } from '../../core/common/job';
import { isNarrowed, itemsOf, type Item } from '../../core/conversation/fold';
import type { Plan } from '../../core/document/plan';
import { CallFilter, type Narrowed } from '../../core/reports/overview/call-filter';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import { IndexedFile } from '../../core/document/indexed-file';
import { History } from '../../core/document/history';
import { abilitiesOf, conversationOf, doctorOf, wholeOf, withoutSpareBases } from '../../core/formats/format';
import { USUAL_FORMAT } from '../../core/formats/index';
import type { FileStore } from '../files/file-store';
import type { SessionOnDisk } from '../files/session-files';
import { newestFirst, overtaking, type OnProgress, type Work, type Worked } from '../jobs/jobs';
import { offerOf, type WaitingWork, type WorkOffer } from '../unsaved/waiting-work';

/** What the page holds of an open session. It asks for everything else, a window at a time. */
export interface SessionState {
  /** Changes whenever the content does. */
  revision: number;
  /** Changes whenever the rows do. */
  layout: number;
  /** Changes whenever the files are read anew, and a line may have another id. */
  reading: number;
  name: string;
  size: number;
  about: About & { abilities: Abilities };
  view: View;
  rowCount: number;
  /** The calls that meet the filters, and are in a subagent or on another branch. */
  elsewhere?: Narrowed['elsewhere'];
  /** The side file whose conversation is shown instead of the session's own. */
  shownFile: string | undefined;
  sideFiles: string[];
  /** Undefined until the whole file is read. */
  problems: number | undefined;
  /** Without one, a file has no problems and is still not healthy. */
  hasConversation: boolean;
  changedLines: number;
  /** Texts that were typed and not applied. */
  typedTexts: number;
  disk: DiskState;
  waiting: WorkOffer | undefined;
  /** Whether a redaction or a replacement is among the unsaved changes. */
  isRedacted: boolean;
  undoLabel: string | undefined;
  redoLabel: string | undefined;
}

/** How the file on disk stands to the one that was read. `conflict` is a newer one that the changes do not fit. */
type DiskState = 'same' | 'newer' | 'conflict' | 'deleted';

/** Rows, with what they were laid out for. */
interface Layout {
  files: Files;
  shownPath: string;
  view: View;
  rows: Rows;
  narrowed?: Narrowed;
}

const say = sentences({
  stale:
    'The session has changed since you chose this, so the change was not applied. Check the session, and make the change again.',
  'still-reading': 'The session is still being read.',
  'being-saved': 'The session is being saved. Try again in a moment.',
});

export const STALE = say('stale');
export const STILL_READING = say('still-reading');
export const BEING_SAVED = say('being-saved');

const filesChangedBy = ({ after, sideFiles = new Map() }: Plan): Files => new Map([[MAIN, after], ...sideFiles]);

/** One open session: its files with their history, and the view of them. */
export class Session {
  readonly run = newestFirst();
  readonly overtake = overtaking();
  name = '';
  history = new History(new Map([[MAIN, IndexedFile.of(USUAL_FORMAT)]]));
  view = DEFAULT_VIEW;
  shownPath = MAIN;
  isWhole = false;
  isSaving = false;
  /** Where it lies and as what it was read, if it came from a store. */
  origin: { store: FileStore; read: SessionOnDisk } | undefined;
  /** That of its files when it was opened. */
  version = '';
  disk: DiskState = 'same';
  /** The side files that were there, and could not be opened. */
  unread: string[] = [];
  /** If another project has a session with this id, which of them resume takes. */
  twins: string | undefined;
  /** Text that was typed and neither applied nor cancelled, by its place. */
  readonly typed = new Map<string, string>();
  waiting: WaitingWork[] = [];
  /** Stores the unsaved work. Gives whether all of it will outlast the tab. */
  keep = async (): Promise<boolean> => this.changedLines + this.typed.size === 0;
  /** The first revision whose lines and blocks are still where they were. */
  stableSince = 0;
  private reading = 0;
  private turn: Promise<unknown> = Promise.resolve();
  private layouts = 0;
  private counted: { files?: Files; revision: number } = { revision: 0 };
  private seen: Layout | undefined;
  private filtering: { files: Files; filter: CallFilter } | undefined;
  private prepared: Layout | undefined;
  private planned: { files: Files; command: Command; result: Planned | Refusal } | undefined;

  get conversation(): Conversation {
    return conversationOf(this.history.files);
  }

  get thread(): Thread {
    return this.conversation.thread(this.shownPath);
  }

  get revision(): number {
    const { files } = this.history;
    if (this.counted.files !== files) this.counted = { files, revision: this.counted.revision + 1 };
    return this.counted.revision;
  }

  get changedLines(): number {
    return [...this.history.files.values()].reduce((sum, { document }) => sum + document.changedLines().length, 0);
  }

  get transcript(): IndexedFile {
    return this.history.main;
  }

  /** The session's own file with any earlier lines, which is what resumes. */
  get whole(): IndexedFile {
    return wholeOf(this.history.files);
  }

  /** The transcript in the conversation pane. */
  get shown(): IndexedFile {
    return this.history.files.get(this.shownPath) ?? this.transcript;
  }

  get rows(): Rows {
    return this.current().rows;
  }

  /** What the conversation pane lists. */
  get items(): Item[] {
    return this.narrowed?.rows ?? itemsOf(this.rows, this.view);
  }

  get callFilter(): CallFilter {
    const { files } = this.history;
    if (this.filtering?.files !== files) {
      const { conversation } = this;
      const filter = new CallFilter(finished(conversation.calls()), conversation.about().cwd ?? '');
      this.filtering = { files, filter };
    }
    return this.filtering.filter;
  }

  get narrowed(): Narrowed | undefined {
    if (!isNarrowed(this.view)) return undefined;
    const seen = this.current();
    return (seen.narrowed ??= this.callFilter.narrow(seen.rows, this.shownPath, this.view.only!));
  }

  private current(): Layout {
    const { seen, prepared, shownPath, view } = this;
    const { files } = this.history;
    if (seen?.files === files && seen.shownPath === shownPath && seen.view === view) return seen;
    this.layouts++;
    const isPrepared =
      prepared?.shownPath === shownPath &&
      prepared.view === view &&
      [...files].every(([path, file]) => prepared.files.get(path) === file);
    this.seen = { files, shownPath, view, rows: isPrepared ? prepared.rows : this.thread.rows(view) };
    this.prepared = undefined;
    return this.seen;
  }

  /** Lays out the rows as they would be after a change. As a part of its preview, this leaves Apply little to do. */
  prepare(planned: Plan): void {
    const { shownPath, view } = this;
    const files = new Map([...this.history.files, ...filesChangedBy(planned)]);
    const conversation = conversationOf(files);
    this.prepared = { files, shownPath, view, rows: conversation.thread(shownPath).rows(view) };
    itemsOf(this.prepared.rows, view);
    conversation.thread(shownPath).outline(view);
    conversation.about();
  }

  /** Replaces the files, and forgets the history. The view stays. */
  load(files: ReadonlyMap<string, IndexedFile>, { isWhole = true } = {}): void {
    this.history = new History(files);
    this.isWhole = isWhole;
  }

  /** What a command would do. Apply nearly always follows a preview of the same command, so the last plan is kept. */
  plan(command: Command): Planned | Refusal {
    const { files, main, sideFiles } = this.history;
    if (!this.isWhole) return refuse(STILL_READING);
    const last = this.planned;
    if (last?.files !== files || (last.command !== command && JSON.stringify(last.command) !== JSON.stringify(command)))
      this.planned = { files, command, result: plan(main, command, sideFiles) };
    return this.planned!.result;
  }

  /** The one way to carry out a command. `revision` is the one that it was planned on. On any other it is refused. */
  apply(command: Command, revision = this.revision): Planned | Refusal {
    if (this.isSaving) return refuse(BEING_SAVED);
    const planned = revision === this.revision ? this.plan(command) : refuse(STALE);
    if (isRefusal(planned)) return planned;
    this.planned = undefined;
    this.history.commit(planned, filesChangedBy(planned));
    this.changed();
    return planned;
  }

  /** Follows every change of the history by the user. */
  changed(): this {
    this.stableSince = this.revision;
    void this.keep();
    return this;
  }

  /** Follows a new reading of the files in which lines may have moved. */
  moved(): SessionState {
    this.reading++;
    this.view = { ...this.view, branches: [], subagents: [] };
    if (!this.history.files.has(this.shownPath)) this.shownPath = MAIN;
    return this.changed().state();
  }

  /** Runs the job that answers a question. The next question of its kind cancels it. */
  ask<T>(kind: string, job: Job<T>, onProgress?: OnProgress): Promise<T> {
    return this.run(job, this.overtake(kind, onProgress));
  }

  /** Runs a job when its result is first asked for, and again only after a change, which cancels it. */
  worked<In, Out>(input: Worked<In>, job: (input: In) => Job<Out>): Worked<Out> {
    let last: { files: Files; result: Promise<Out> } | undefined;
    const start = async (work: Work): Promise<Out> => this.run(job(await input()), work);
    return () => {
      const { files } = this.history;
      if (last?.files === files) return last.result;
      const own = (last = { files, result: start(this.overtake(start)) });
      // Undo can bring back the very files whose work was cancelled.
      own.result.catch(() => last === own && (last = undefined));
      return own.result;
    };
  }

  /** Runs after whatever else is reading or writing its files. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  state(): SessionState {
    const { history, transcript } = this;
    const rowCount = this.items.length;
    const health = this.isWhole ? doctorOf(this.whole).health() : undefined;
    return {
      revision: this.revision,
      layout: this.layouts,
      reading: this.reading,
      name: this.name,
      size: transcript.document.size,
      about: { ...this.conversation.about(), abilities: abilitiesOf(transcript) },
      view: this.view,
      rowCount,
      elsewhere: this.narrowed?.elsewhere,
      shownFile: this.shownPath === MAIN ? undefined : this.shownPath,
      sideFiles: [...withoutSpareBases(history.files).keys()].filter((path) => path !== MAIN),
      problems: health && health.problems.length + Number(this.twins !== undefined),
      hasConversation: health?.verdict !== 'no-conversation',
      changedLines: this.changedLines,
      typedTexts: this.typed.size,
      disk: this.disk,
      waiting: offerOf(this.waiting, transcript.document.base.size),
      isRedacted: history.unsaved.takesTextOut === true,
      undoLabel: history.nextUndo?.label,
      redoLabel: history.nextRedo?.label,
    };
  }
}
