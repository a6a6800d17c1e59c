import type { Command, Planned } from '../../core/commands';
import type { Tally } from '../../core/conversation/about';
import type { IndexedFile } from '../../core/document/indexed-file';
import { isRefusal, refuse, type Refusal, type Sentence } from '../../core/common/sentences';
import type { Plan } from '../../core/document/plan';
import { describeStep, type LineChange } from '../../core/formats/describe-step';
import { doctorOf, formatOf, tallyOf } from '../../core/formats/format';
import { BEING_SAVED, STALE, type Session, type SessionState } from '../session/session';

/** The figures by which a change is judged. */
export interface Figures extends Tally {
  problems: number;
  size: number;
}

export interface Preview extends Pick<Plan, 'label' | 'copies'> {
  consequences: Sentence[];
  /** What `apply` takes, to make just this change. */
  revision: number;
  before: Figures;
  after: Figures;
  /** What Doctor would find that it does not find now. */
  newProblems: string[];
  /** Signed thinking that would be sent after this change, and why that matters. */
  staleThinking: { blocks: number; why: string };
  changedLines: number;
  firstChanges: LineChange[];
}

const PREVIEWED_LINES = 8;

const figuresOf = (transcript: IndexedFile): Figures => ({
  ...tallyOf(transcript),
  problems: doctorOf(transcript).health().problems.length,
  size: transcript.document.size,
});

/** `from` is the session as it was when the change was planned. */
function outcomeOf(
  planned: Planned,
  { transcript, whole, revision }: Pick<Session, 'transcript' | 'whole' | 'revision'>,
): Preview {
  const { label, consequences, copies, after } = planned;
  const steps = after.document.changes(transcript.document);
  return {
    revision,
    label,
    consequences,
    copies,
    before: figuresOf(whole),
    after: figuresOf(after),
    newProblems: doctorOf(after).problemsSince(whole),
    staleThinking: formatOf(after).edits?.staleThinking(after) ?? { blocks: 0, why: '' },
    changedLines: steps.length,
    firstChanges: steps.slice(0, PREVIEWED_LINES).map((step) => describeStep(after, step)),
  };
}

export function editing(session: Session) {
  const previews = new WeakMap<Planned, Preview>();

  function step(take: () => Refusal | undefined): SessionState | Refusal {
    const { revision } = session;
    return (
      (session.isSaving ? refuse(BEING_SAVED) : take()) ??
      (session.revision === revision ? session : session.changed()).state()
    );
  }

  return {
    /** `madeAt` is the revision whose rows the command names. It stays good while the file only grows. */
    preview(command: Command, madeAt = session.revision): Preview | Refusal {
      const planned = madeAt < session.stableSince ? refuse(STALE) : session.plan(command);
      if (isRefusal(planned)) return planned;
      session.prepare(planned);
      return previews.set(planned, outcomeOf(planned, session)).get(planned)!;
    },

    apply(command: Command, revision: number): { state: SessionState; outcome: Preview } | Refusal {
      const from = { transcript: session.transcript, whole: session.whole, revision };
      const planned = session.apply(command, revision);
      if (isRefusal(planned)) return planned;
      return { state: session.state(), outcome: previews.get(planned) ?? outcomeOf(planned, from) };
    },

    undo: (): SessionState | Refusal => step(() => session.history.undo()),
    redo: (): SessionState | Refusal => step(() => session.history.redo()),

    changes: (from: number, to: number): (LineChange & { file: string })[] =>
      [...session.history.files]
        .flatMap(([file, changed]) => changed.document.changedLines().map((line) => ({ file, changed, line })))
        .slice(from, to)
        .map(({ file, changed, line }) => ({
          file,
          ...describeStep(changed, {
            line,
            before: changed.document.original(line),
            after: changed.document.line(line),
          }),
        })),
  };
}
