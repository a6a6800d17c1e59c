// The user's own editor and pager.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sentences } from '../../core/common/sentences';
import type { EditableText } from '../../core/formats/edits';
import { quote } from '../../core/text/shell-commands';
import { Failure } from '../../workspace/files/failure';
import { clearProgress, isTerminal, lineOf, put, type Part } from './screen';

const say = sentences({
  'no-editor': 'Give the new text with --text, or set $EDITOR to the program that you edit text with.',
  'editor-failed': ({ editor }: { editor: string }) =>
    `The editor (${editor}) ended with an error, so nothing was changed.`,
});

const ENDINGS = { markdown: 'md', plain: 'txt', json: 'json', line: 'json' };
const isWindows = process.platform === 'win32';

export interface Typed {
  text: string;
  /** The file that holds what was typed, until `discard` is called. Only the user can read its folder. */
  path: string;
  discard(): void;
}

/** Lets the user change a text in their own editor. */
export function typeInEditor({ text: original, format }: EditableText): Typed {
  const editor = process.env.EDITOR || process.env.VISUAL || (process.stdin.isTTY && (isWindows ? 'notepad' : 'vi'));
  if (!editor) throw new Failure(say('no-editor'));
  const folder = mkdtempSync(join(tmpdir(), 'suture-edit-'));
  const path = join(folder, `text.${ENDINGS[format]}`);
  const discard = (): void => rmSync(folder, { recursive: true, force: true });
  writeFileSync(path, original, { mode: 0o600 });
  clearProgress();
  // Standard output may carry JSON or a session.
  const { status } = spawnSync(`${editor} ${isWindows ? `"${path}"` : quote(path, 'posix')}`, {
    shell: true,
    stdio: ['inherit', process.stdout.isTTY ? 'inherit' : process.stderr.fd, 'inherit'],
  });
  if (status !== 0) {
    discard();
    throw new Failure(say('editor-failed', { editor }));
  }
  // Editors add a final newline, and some a byte-order mark or their own line ends, without being asked.
  const saved = new TextDecoder().decode(readFileSync(path));
  const text = original.includes('\r') ? saved : saved.replaceAll('\r\n', '\n');
  return { text: original.endsWith('\n') ? text : text.replace(/\r?\n$/, ''), path, discard };
}

/** What a shell gives when it cannot find or start a program. */
const NOT_STARTED = new Set([null, 126, 127]);

/** Prints lines for reading. On a terminal they go through $PAGER, or else `less`. */
export async function page(lines: readonly Part[][]): Promise<void> {
  const { PAGER = process.platform === 'win32' ? 'more' : 'less', LESS = 'FX' } = process.env;
  const textOf = (mayHaveColour: boolean): string =>
    lines.map((parts) => lineOf(process.stdout, parts, mayHaveColour)).join('');
  clearProgress();
  if (isTerminal(process.stdout) && PAGER.trim() !== '') {
    // Ctrl+C is for the pager, which would be left without its terminal if this process ended first.
    process.on('SIGINT', () => undefined);
    const { status, signal } = spawnSync(PAGER, {
      shell: true,
      input: textOf(/\bless\b/.test(PAGER)),
      stdio: ['pipe', 'inherit', 'ignore'],
      env: { ...process.env, LESS: `${LESS} -R` },
    });
    if (signal || !NOT_STARTED.has(status)) return;
  }
  await put(process.stdout, textOf(true));
}
