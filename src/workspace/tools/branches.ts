import type { LineId } from '../../core/bytes/line-order';
import { safeFileName, sessionIdOf } from '../../core/common/paths';
import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { limitsOf, type Tally } from '../../core/conversation/about';
import { MAIN, type Target } from '../../core/conversation/places';
import type { Edits, NewIdentity, NewSession } from '../../core/formats/edits';
import { doctorOf, formatOf, tallyOf } from '../../core/formats/format';
import { newSessionCommand, resumeCommand, type Pasteable } from '../../core/text/shell-commands';
import { zipOf } from '../files/zip';
import type { Session } from '../session/session';
import { blobOf } from './exports';

/** The prompts that begin the turns which some rows are in, in the order they are shown. */
export function turnsOfRows({ rows }: Session, targets: readonly Target[]): LineId[] {
  const indexes = targets.map((target) => rows.indexOf(target)).filter((index) => index >= 0 && index < rows.length);
  const turns = indexes.sort((a, b) => a - b).map((index) => rows.describe(index, { limit: 0, isJudged: false }).turn);
  return [...new Set(turns.filter((turn) => turn !== undefined))];
}

interface BranchRequest {
  /** The prompt that begins the turn. */
  turn: LineId;
  /** Branch just before the turn, to send its prompt again, instead of just after it. */
  regenerates: boolean;
  sessionId: string;
  /** Where the command runs, if not in the folder that the session records. */
  project?: string;
}

interface ExcerptRequest extends Pick<BranchRequest, 'sessionId' | 'project'> {
  /** Rows of the turns to take. */
  selection: Target[];
}

interface NewFile {
  content: Blob;
  sides: { path: string; content: Blob }[];
  tally: Tally;
  problems: number;
}

export interface Branch {
  /** Undefined when the first prompt is sent again, which needs no file. */
  file: NewFile | undefined;
  command: Pasteable;
  notes: string[];
}

interface Conversion {
  content: Blob;
  tally: Tally;
  /** What Doctor finds in the new session. */
  problems: string[];
  notCarried: Sentence[];
}

const say = sentences({
  'not-a-rollout': 'This is a Claude Code session already. Only a Codex rollout is converted.',
  'no-turn-selected': 'The selected rows are in no turn. Select a prompt, or a row after one.',
});

export function branching(session: Session) {
  function newSession(
    { sessionId, project }: Pick<BranchRequest, 'sessionId' | 'project'>,
    make: (edits: Edits, identity: NewIdentity) => NewSession | Refusal,
  ): Branch | Refusal {
    const format = formatOf(session.transcript);
    const { edits } = format;
    const result = edits
      ? make(edits, { sessionId, sourceId: sessionIdOf(session.name) })
      : refuse(limitsOf(format).edit);
    if (isRefusal(result)) return result;
    const { made, prompt, notes } = result;
    const { sideFiles } = session.history;
    const cwd = project ?? session.conversation.about().realCwd;
    return {
      file: made && {
        content: new Blob(made.content),
        sides: edits!
          .sideFilesOf(made.file, sideFiles)
          .map((path) => ({ path, content: blobOf(sideFiles.get(path)!) })),
        tally: tallyOf(made.file),
        problems: doctorOf(made.file).health().problems.length,
      },
      command: made ? resumeCommand(cwd, sessionId, prompt) : newSessionCommand(cwd, prompt),
      notes: notes.map(({ text }) => text),
    };
  }

  return {
    /** Laid out as in a project's folder. */
    zipOfNewSession: (sessionId: string, { content, sides }: NewFile): Promise<Blob> =>
      zipOf([
        { name: `${sessionId}.jsonl`, input: content },
        ...sides.map(({ path, content: input }) => ({
          name: [sessionId, ...path.split('/').map(safeFileName)].join('/'),
          input,
        })),
      ]),

    /** Makes a new session of some turns of this one, which is not changed. */
    excerpt: (request: ExcerptRequest): Branch | Refusal =>
      newSession(request, (edits, identity) => {
        const prompts = session.shownPath === MAIN ? turnsOfRows(session, request.selection) : [];
        return edits.excerpt(session.transcript, prompts, identity) ?? refuse(say('no-turn-selected'));
      }),

    /** Makes a new session from part of this one, which is not changed. */
    branch: (request: BranchRequest): Branch | Refusal =>
      newSession(request, (edits, identity) =>
        edits.branch(session.transcript, request.turn, request.regenerates, identity),
      ),

    /** Makes a Claude Code session from this rollout, which is not changed. */
    convert(sessionId: string): Conversion | Refusal {
      const { whole } = session;
      const converted = formatOf(whole).convert?.(whole, sessionId);
      if (!converted) return refuse(say('not-a-rollout'));
      if (isRefusal(converted)) return converted;
      const { session: made, notCarried } = converted;
      return {
        content: blobOf(made),
        tally: tallyOf(made),
        problems: doctorOf(made)
          .health()
          .problems.map(({ message }) => message),
        notCarried,
      };
    },
  };
}
