import { isAllCrlf } from '../../text/line-endings';
import { stringOf, type JsonObject } from '../../common/json';
import type { Sentence } from '../../common/sentences';
import { HOOK, type Call } from '../../conversation/calls';
import { masked } from '../../secrets/mask';
import { shortLine } from '../../text/words';
import {
  ABSENT,
  BOM,
  isWhole,
  reason,
  UNKNOWN,
  withCrlf,
  withLf,
  type Basis,
  type Content,
  type Doubt,
} from './content';
import { afterNotebookEdit, edited, replaced, replacementsOf } from './edits';
import { isWindowsPath } from './paths';
import { afterRead, afterSeeing } from './reads';
import { LONGEST_CAUSE } from './shell-effects';
import { fateOf, type Touch, type TouchedFile } from './touches';

export type Label = 'exact' | 'partial' | 'uncertain';

export interface Version {
  call: Call;
  /** The tool that made it, or how it came to be seen. */
  source: string;
  /** False where it was only seen. */
  isChange: boolean;
  isUnconfirmed: boolean;
  /** It wrote the whole file, and nothing says whether there was one before. */
  mayBeNew?: boolean;
  label: Label;
  reason: Sentence;
  before: Content;
  after: Content;
}

export interface LaterChange {
  call: Call;
  /** A sentence that names the command or the tool. */
  cause: string;
  /** The turn in which the file was last changed or confirmed. */
  knownInTurn: number | undefined;
}

interface Aftermath {
  /** The calls that failed or were rejected. */
  skipped: { call: Call; fate: 'failed' | 'rejected' }[];
  /** The first call after the file was last known that may have changed it. */
  laterChange: LaterChange | undefined;
}

const LATER = {
  'command-ran': (command: string) => `“${command}” ran later, and may have changed the file.`,
  'hook-ran': () => 'A hook ran on the file later, and may have reformatted it.',
  'changed-outside': () => 'Something else changed or removed the file later.',
};

const MEMORY_FILE = /\.claude[\\/]projects[\\/].*[\\/]memory[\\/]/;

/** Suture's own placeholders, and those of other tools. */
const PLACEHOLDER = /\bREDACTED\b/;

function judge(path: string, content: Content, basis: Basis): Pick<Version, 'label' | 'reason'> {
  const { text, knowsEndings, isUnplaced } = content;
  if (!isWhole(content))
    return { label: 'partial', reason: reason('known-in-part', { isUnplaced: Boolean(isUnplaced) }) };
  const assumesLf = !knowsEndings && text.includes('\n');
  const doubts: (Doubt | false | undefined)[] = [
    content.doubt,
    basis !== 'whole-in-checkpoint' && PLACEHOLDER.test(text) && 'redacted',
    !knowsEndings && text.includes('\ufffd') && 'replacement-characters',
    !knowsEndings && text.startsWith(BOM) && 'encoding-unknown',
    assumesLf && isWindowsPath(path) && 'endings-unknown',
  ];
  const doubt = doubts.find(Boolean);
  if (doubt === 'command-ran') return { label: 'uncertain', reason: reason(doubt, { cause: content.cause ?? '' }) };
  if (doubt) return { label: 'uncertain', reason: reason(doubt) };
  return {
    label: 'exact',
    reason: reason('known-whole', { basis, assumesLf }),
  };
}

/** Before 2.1.77, Write gave its text the line endings of the old file or, for a new one, of the project. */
const convertsEndings = (version = ''): boolean =>
  version !== '' && version.localeCompare('2.1.77', 'en', { numeric: true }) < 0;

function written(known: Content, call: Call, input: JsonObject, display: JsonObject): Content {
  const asked = stringOf(input.content);
  const recorded = stringOf(display.content);
  const gist = (text: string): string => text.replace(/\s+/g, '');
  const agrees =
    asked === undefined ||
    Boolean(display.userModified || display.memdirStamped) ||
    gist(recorded ?? '') === gist(asked);
  const text = agrees ? (recorded ?? asked) : asked;
  if (text === undefined) return UNKNOWN;
  const isStamped = recorded === undefined && MEMORY_FILE.test(stringOf(input.file_path) ?? '');
  const doubt = isStamped ? 'memory-file' : recorded && !agrees ? 'result-differs' : undefined;
  if (!convertsEndings(call.version)) return { text, doubt, knowsEndings: true };
  if (text.includes('\r\n')) return { text, doubt: doubt ?? 'endings-rewritten' };
  if (isAllCrlf(known.text)) return { text: withCrlf(text), doubt, knowsEndings: true };
  return { text, doubt, knowsEndings: known.knowsEndings && known.text.includes('\n') };
}

/** The file as the client found it. An empty string can also mean that it was left out. */
function originalIn(call: Call, input: JsonObject, display: JsonObject): string | undefined {
  const text = stringOf(display.originalFile ?? display.originalFileContents ?? display.original_file) || undefined;
  if (text === undefined || !/^(Multi)?Edit$/.test(call.name)) return text;
  const fits = replaced(withLf(text), replacementsOf(input, display)) !== undefined;
  return fits || isWhole(edited({ text }, replacementsOf(input, display), display)[1]) ? text : undefined;
}

/** What a Write found in its place. A subagent's result says so only in its text. */
function findingOf(call: Call): 'no file' | 'a file' | undefined {
  const { display, output } = call.ending();
  if (display.type === 'create' || output.startsWith('File created successfully')) return 'no file';
  return display.type === 'update' || /^The file .* has been (updated|overwritten)/.test(output) ? 'a file' : undefined;
}

function changed(known: Content, { call, heredoc }: Touch, input: JsonObject, display: JsonObject): [Content, Content] {
  if (heredoc?.appends) {
    const start = known.text === UNKNOWN.text ? { text: `${known.text}\n`, isUnplaced: true } : known;
    return [known, { ...start, text: start.text + heredoc.body, doubt: heredoc.doubt ?? known.doubt }];
  }
  if (heredoc) return [known, { text: heredoc.body, doubt: heredoc.doubt, knowsEndings: true }];
  if (call.name === 'NotebookEdit') return [known, afterNotebookEdit(known, input, display)];
  if (call.name !== 'Write') return edited(known, replacementsOf(input, display), display);
  const before = findingOf(call) === 'no file' ? ABSENT : known;
  return [before, written(before, call, input, display)];
}

function basisOf({ call, heredoc }: Touch): Basis {
  if (heredoc) return heredoc.appends ? 'heredoc-appended' : 'whole-in-heredoc';
  return /^(Multi)?Edit$/.test(call.name) ? 'edit-applied' : 'whole-in-call';
}

/** Replays what happened to a file. Yields once for each touch, with a version if it gave one. */
export function* versionsOf({ path, touches }: TouchedFile): Generator<Version | undefined, Aftermath> {
  const aftermath: Aftermath = { skipped: [], laterChange: undefined };
  let known = UNKNOWN;
  /** What was known before a call that has no result, in case the next call shows that it never ran. */
  let fallback: Content | undefined;
  let last: Version | undefined;
  let knownInTurn: number | undefined;

  function see(content: Content, call: Call, basis: Basis): Version | undefined {
    const isNews = content !== known && isWhole(content);
    known = content;
    if (!isNews) return undefined;
    fallback = aftermath.laterChange = undefined;
    knownInTurn = call.turn?.number;
    const verdict = judge(path, content, basis);
    const isSame = last?.after.text === content.text;
    if (isSame && (last?.label === verdict.label || verdict.label !== 'exact')) return undefined;
    const seenAs = !last ? 'As found' : isSame || last.label !== 'exact' ? 'Seen later' : 'Changed outside';
    const source = basis === 'whole-in-checkpoint' ? `${seenAs}, in a checkpoint` : seenAs;
    const before = last?.after ?? UNKNOWN;
    return (last = { call, source, isChange: false, isUnconfirmed: false, ...verdict, before, after: content });
  }
  function noteLaterChange(call: Call, cause: string): void {
    aftermath.laterChange ??= { call, cause, knownInTurn };
  }
  function suspect(call: Call, doubt: keyof typeof LATER, command = ''): void {
    if (known.doubt && aftermath.laterChange) return;
    // The whole command is masked, because a secret that was cut short is no longer known for one.
    const whole = command && (stringOf(call.request().input.command) ?? '');
    if (masked(whole) !== whole) command = shortLine(masked(whole), LONGEST_CAUSE);
    if (!known.doubt) known = { ...known, doubt, cause: command };
    noteLaterChange(call, LATER[doubt](command));
  }

  for (const touch of touches) {
    const { call, kind, cause, text } = touch;
    yield undefined;
    if (cause !== undefined) {
      suspect(call, 'command-ran', cause);
      continue;
    }
    if (text !== undefined) {
      // A subagent's edit can wait for the user's permission while a checkpoint is made.
      if (last?.call.agent && last.isChange && last.before.text === text) continue;
      const doubt = text.includes('\ufffd') ? 'replacement-characters' : undefined;
      yield see({ text, knowsEndings: true, doubt }, call, 'whole-in-checkpoint');
      continue;
    }
    const fate = fateOf(touch);
    if (kind === 'hint') {
      if (fate !== 'rejected') suspect(call, call.name === HOOK ? 'hook-ran' : 'changed-outside');
      continue;
    }
    if (fate === 'failed' || fate === 'rejected') {
      if (kind === 'change') aftermath.skipped.push({ call, fate });
      // A later step of the command may be what failed.
      if (fate === 'failed' && touch.heredoc && !touch.heredoc.hasFailed)
        suspect(call, 'command-ran', shortLine(stringOf(call.request().input.command) ?? '', LONGEST_CAUSE));
      continue;
    }
    const { input } = call.request();
    const ending = call.ending();
    const { display } = ending;
    if (kind === 'read') {
      const content = afterRead(known, input, ending);
      if (isWhole(known) && !isWhole(content)) noteLaterChange(call, 'A later Read shows other text.');
      yield see(content, call, 'whole-in-read');
      continue;
    }
    const original = originalIn(call, input, display);
    if (original !== undefined) {
      const content = afterSeeing(known, original);
      const isRaw = call.name === 'Write' && convertsEndings(call.version);
      yield see(isRaw ? { text: original, knowsEndings: true } : content, call, 'whole-in-original');
    } else if (display.staleRecovered) suspect(call, 'changed-outside');

    let [before, after] = changed(known, touch, input, display);
    if (fallback && !isWhole(after))
      [before, after] = changed({ ...fallback, doubt: 'unconfirmed' }, touch, input, display);
    const isUnconfirmed = fate === 'unconfirmed';
    fallback = isUnconfirmed && isWhole(known) ? known : undefined;
    known = isUnconfirmed ? { ...after, doubt: 'unconfirmed' } : after;
    aftermath.laterChange = undefined;
    knownInTurn = call.turn?.number;
    const source = touch.heredoc ? 'Heredoc' : call.name;
    yield (last = {
      call,
      source,
      isChange: true,
      isUnconfirmed,
      mayBeNew:
        before.text === UNKNOWN.text &&
        (touch.heredoc ? !touch.heredoc.appends : call.name === 'Write' && !findingOf(call)),
      ...judge(path, known, basisOf(touch)),
      before,
      after: known,
    });
  }
  return aftermath;
}
