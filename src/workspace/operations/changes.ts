// Changes that need no preview. Each goes through `apply`, as the page's do.
import type { Command } from '../../core/commands';
import { isRefusal, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { DEFAULT_SLIM } from '../../core/default-slim';
import { tallyOf } from '../../core/formats/format';
import type { Changed, Checked, FixOptions, Slimmed, SlimOptions } from '../api/api.d';
import { unlessRefused } from '../files/failure';
import type { Session } from '../session/session';
import { doctoring } from '../tools/doctor';
import { checkSession } from './check';

/** Applies a command, and gives what it did in words. A refusal is thrown, unless `isHarmless`. */
function change(
  session: Session,
  command: Command,
  isHarmless: (refusal: Refusal) => boolean = () => false,
): Sentence[] | undefined {
  const result = session.apply(command);
  return isRefusal(result) && isHarmless(result) ? undefined : unlessRefused(result).consequences;
}

export const noSuchChoice = (id: string): Sentence =>
  sentences({
    'no-such-choice': ({ choice }: { choice: string }) => `No choice has the id ${choice}. “check” lists them.`,
  })('no-such-choice', { choice: id });

const always = (): boolean => true;

/** Repairs a session. `unused` are the choices that it never offered. */
export async function fixSession(
  session: Session,
  { error, choose = [] }: FixOptions,
): Promise<Checked & Changed & { unused: string[] }> {
  const before = session.history.files;
  const changes: string[] = [];
  const waiting = new Set(choose);
  const explain = () => (error === undefined ? undefined : doctoring(session).explainError(error));
  let cause = explain()?.cause;
  let isErrorMet = false;

  function attempt(command: Command): boolean {
    const done = change(session, command, always);
    for (const { code, text } of done ?? []) if (code !== 'problems-left') changes.push(text);
    return done !== undefined;
  }

  function takeChoice(): boolean {
    if (waiting.size === 0) return false;
    const ofError = explain()?.findings ?? [];
    for (const finding of [...ofError, ...doctoring(session).diagnosis(Infinity).findings]) {
      const choice = finding.choices.findIndex(({ id }) => waiting.delete(id!));
      if (choice < 0) continue;
      changes.push(`${finding.title}: ${finding.choices[choice]!.label}.`);
      isErrorMet ||= ofError.includes(finding);
      return attempt({ kind: 'fix', finding: finding.key, choice });
    }
    return false;
  }

  // One repair can bring to light the finding that a choice or the error is about.
  do {
    while (takeChoice());
    cause ??= explain()?.cause;
    if (error !== undefined) isErrorMet ||= attempt({ kind: 'fix-error', error });
  } while (attempt({ kind: 'fix-all' }) && (waiting.size > 0 || (error !== undefined && !isErrorMet)));

  // An error that was only suspected would be suspected anew of the next likeliest block.
  const left = await checkSession(session, isErrorMet ? {} : { error });
  return { ...left, cause, changed: session.history.files !== before, changes, unused: [...waiting] };
}

const sizeOf = (session: Session): Slimmed['before'] => ({
  bytes: session.transcript.document.size,
  tokens: tallyOf(session.transcript).tokens,
});

export function slimSession(
  session: Session,
  { fit, fileCopies, spare = DEFAULT_SLIM.sparedTurns }: SlimOptions,
): Slimmed {
  const before = sizeOf(session);
  const ballast = fileCopies ? [...DEFAULT_SLIM.ballast, 'fileCopies' as const] : DEFAULT_SLIM.ballast;
  const command = { ...DEFAULT_SLIM, ballast, fitsTokens: fit, sparedTurns: spare };
  const done = change(session, command, ({ code }) => code === 'nothing-to-slim');
  return { changed: done !== undefined, changes: done?.map(({ text }) => text) ?? [], before, after: sizeOf(session) };
}
