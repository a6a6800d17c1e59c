// Why the picker does not show a session, and the command that brings the session back.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { canBeShown, NOT_CONTINUED, whereaboutsOf, type Whereabouts } from '../../core/library/whereabouts';
import { claude, quote, resumeCommand } from '../../core/text/shell-commands';
import type { ListedSession } from '../../workspace/api/api';
import type { Work } from '../../workspace/jobs/jobs';
import type { TargetLibrary } from '../library';
import { twinsAmong, type Target } from '../targets';
import { lookForUnreadableLines } from './each-session';
import { SHELL, wordFor } from './next-steps';
import type { Report } from './report';
import { Library, type Summary } from '../../workspace/library/library';
import { styled } from './screen';

export type Listed = Summary & { target: Target };

/** Reports each file that is no session or cannot be read, and gives the others. */
export async function onlySessions(report: Report, { targetAt }: TargetLibrary, all: Summary[]): Promise<Listed[]> {
  const sessions: Listed[] = [];
  for (const summary of all) {
    const target = targetAt(summary.path);
    // Only the ends of each file were read. One that shows no title there is opened, to tell.
    const refusal = summary.title === '' ? await lookForUnreadableLines(report, target) : undefined;
    if (refusal && refusal.code !== 'empty') report.fail(target, refusal);
    else sessions.push({ ...summary, target });
  }
  return sessions;
}

/** The fields of a session in the JSON. */
export interface WayBack extends Whereabouts {
  /** It opens the session, or puts it back. */
  command?: string;
  /** It makes the picker show the session. */
  fixCommand?: string;
}

const ours = (...words: string[]): string => ['session-suture', ...words].join(' ');

function commandsFor({ target, project, hidden, relocatedTo }: Listed): Pick<WayBack, 'command' | 'fixCommand'> {
  const { copy, path } = target;
  const id = quote(target.id, SHELL);
  if (copy?.kind === 'prompts') return { command: ours('show', id) };
  if (copy?.kind === 'older' || copy?.kind === 'set-aside')
    return { command: ours('restore', id, quote(copy.name, SHELL)) };
  if (copy) return { command: ours('restore', id) };
  if (!hidden || hidden === 'subagent' || path === '-') return {};
  if (hidden === 'set-aside') return { command: ours('restore', wordFor(path)) };
  if (hidden === 'file-name')
    return {
      command: claude(project, (shell) => ['--resume', quote(path, shell)])[SHELL],
      fixCommand: ours('import', wordFor(path)),
    };
  const command = resumeCommand(hidden === 'relocated' ? relocatedTo : project, target.id)[SHELL];
  if (!canBeShown(hidden)) return { command };
  return { command, fixCommand: ours('fix', wordFor(path), '--error', quote(NOT_CONTINUED, SHELL), '--in-place') };
}

/** Gives a function that says where each of these sessions stands. */
export async function wayBackFinder(sessions: readonly Listed[]): Promise<(session: Listed) => WayBack> {
  const twins = await twinsAmong(sessions.map(({ target }) => target));
  return (given) => {
    // The picker hides a session that moved only while the folder that it moved to is there.
    const isBack = given.hidden === 'relocated' && !existsSync(given.relocatedTo!);
    const session = isBack ? { ...given, hidden: undefined } : given;
    const { target, project, hidden, hasNoProjectFolder } = session;
    const found: WayBack = { ...whereaboutsOf({ hidden, copy: target.copy?.kind }), ...commandsFor(session) };
    const more = [twins.get(target) ?? []].flat();
    const isFolderGone = !hasNoProjectFolder && !target.copy && project && isAbsolute(project) && !existsSync(project);
    if (isFolderGone && !isBack && target.path !== '-' && hidden !== 'subagent') {
      more.push(
        `Its folder ${project} is not there. If that was renamed, the picker in the new folder does not show it.`,
      );
      const word = twins.get(target) ? wordFor(target.path) : quote(target.id, SHELL);
      found.fixCommand ??= ours('move', word, '--to', 'NEW_FOLDER');
    }
    return more.length > 0 ? { ...found, explanation: [found.explanation ?? [], more].flat().join(' ') } : found;
  };
}

export function printWayBack(
  report: Report,
  { status, reason, explanation, command, fixCommand }: WayBack | ListedSession,
): void {
  if (explanation) report.print('  ', styled('yellow', explanation));
  const isThere = status === 'hidden' && reason !== 'set-aside';
  const purpose = status === 'prompts-only' ? 'read the prompts' : isThere ? 'resume it' : 'bring it back';
  if (command) report.print(styled('dim', `  To ${purpose}: `), command);
  if (fixCommand) report.print(styled('dim', '  To show it in the picker: '), fixCommand);
}

/** The entries of a list, with their titles masked. A subagent's file is in it only if it was named. */
export async function listOfSessions(library: Library, all: readonly Listed[], work?: Work): Promise<ListedSession[]> {
  const sessions = all.filter(({ target, hidden }) => target.isNamed || hidden !== 'subagent');
  const { maskedTitles } = await import('../../workspace/library/titles');
  const titles = await maskedTitles(library, { ...work, only: sessions.map(({ path }) => path) });
  const wayBackOf = await wayBackFinder(sessions);
  return sessions.map((session) => ({
    path: session.target.path,
    id: session.target.id,
    title: titles.get(session.path)!,
    project: session.project ?? null,
    modified: new Date(session.modified).toISOString(),
    size: session.size,
    ...wayBackOf(session),
  }));
}
