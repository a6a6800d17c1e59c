import { relative, resolve } from 'node:path';
import { isRefusal, type Refusal, type Sentence } from '../../core/common/sentences';
import type { Unsearched } from '../../workspace/bulk/agent-files';
import type { Target } from '../targets';
import { asJson, clearProgress, put, styled, tell, writeLine, type Part } from './screen';
import widthOf from 'fast-string-width';

/** Rows as lines with even columns. The first row is the heading, and the columns in `numbers` stand to the right. */
export function table(rows: readonly (readonly string[])[], numbers: readonly number[] = []): string[] {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, widthOf(row[column]!)), 0));
  function padded(cell: string, column: number): string {
    const padding = ' '.repeat(widths[column]! - widthOf(cell));
    return numbers.includes(column) ? padding + cell : cell + padding;
  }
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}

export const EXIT = { done: 0, found: 1, refused: 2 } as const;

/** A path as the user would type it. */
export function shownPath(path: string): string {
  const near = path === '-' ? path : relative('', path);
  return near.startsWith('..') ? path : near.startsWith('-') && path !== '-' ? `./${near}` : near;
}

/** One run's results: lines for people or one JSON object, and the exit code. */
export class Report {
  /** The JSON's fields beside `version` and `sessions`. */
  readonly fields: Record<string, unknown> = {};
  readonly sessions: object[] = [];
  /** Standard output carries a file, so the results go beside the messages. */
  isOutputTaken = false;
  /** Once this is set, failures wait for the end of the run, when it knows every secret that a name can hold. */
  hide: ((text: string) => string) | undefined;
  private readonly failures: Parameters<Report['fail']>[] = [];
  private code: number = EXIT.done;
  private readonly closing: Part[][] = [];

  constructor(
    readonly isJson: boolean,
    /** The run changes no session, and makes none. */
    readonly onlyReads = false,
  ) {}

  /** A line of results for people. */
  print(...parts: Part[]): void {
    if (!this.isJson) writeLine(this.isOutputTaken ? process.stderr : process.stdout, parts);
  }

  /** The first line about a session or a file. */
  printAbout(path: string, ...parts: Part[]): void {
    this.print(styled('bold', shownPath(path)), ': ', ...parts);
  }

  /** Lines that belong to the one above. */
  printNotes(notes: readonly string[]): void {
    for (const note of notes) this.print(`  ${note}`);
  }

  /** A line that comes after all else that is said of the current session. */
  printLast(...parts: Part[]): void {
    this.closing.push(parts);
  }

  private closeSession(): void {
    for (const parts of this.closing.splice(0)) this.print(...parts);
  }

  printTable(rows: readonly (readonly string[])[], numbers?: readonly number[]): void {
    for (const [index, line] of table(rows, numbers).entries()) this.print(index === 0 ? styled('bold', line) : line);
  }

  /** A session's entry in the JSON. */
  add({ path, id }: Pick<Target, 'path' | 'id'>, fields: object): void {
    this.closeSession();
    this.sessions.push({ path, id, ...fields });
  }

  get isRefused(): boolean {
    return this.code === EXIT.refused;
  }

  /** The highest code of a run is its exit code. */
  raise(code: number): void {
    this.code = Math.max(this.code, code);
  }

  /** Names a session that nothing could be done with. One that was only found, and not named, leaves the run unable to tell. */
  fail(
    target: Pick<Target, 'path' | 'id'> & { isNamed?: boolean },
    why: Sentence | Refusal,
    exit: number = target.isNamed ? EXIT.refused : EXIT.found,
  ): void {
    this.closeSession();
    this.raise(exit);
    this.failures.push([target, why]);
    if (!this.hide) this.tellFailures();
  }

  private tellFailures(hide: (text: string) => string = String): void {
    for (const [{ path, id }, why] of this.failures.splice(0)) {
      const error = hide(isRefusal(why) ? why.refused : why.text);
      tell(styled('red', hide(shownPath(path))), `: ${error}`);
      this.add({ path: hide(path), id: hide(id) }, { findings: [], error, errorCode: why.code });
    }
  }

  /** Ends the whole run. */
  refuse({ code, text }: Sentence): void {
    tell(styled('red', 'session-suture'), `: ${text}`);
    Object.assign(this.fields, { error: text, errorCode: code });
    this.raise(EXIT.refused);
  }

  end(): void {
    this.tellFailures(this.hide);
    this.closeSession();
    clearProgress();
    if (this.isJson) void put(process.stdout, `${asJson({ version: 1, sessions: this.sessions, ...this.fields })}\n`);
    process.exitCode ||= this.code;
  }
}

/** Names each file that a search passed over. One that should have been searched leaves the run unable to tell. */
export function reportNotRead(report: Report, notRead: readonly Unsearched[]): void {
  report.fields.notRead = notRead.map(({ path, reason }) => ({ path: resolve(path), reason }));
  for (const { path, reason, isExpected } of notRead) {
    report.print(styled('bold', shownPath(resolve(path))), ': ', styled('yellow', 'Not searched'), `. ${reason}`);
    if (!isExpected) report.raise(EXIT.found);
  }
}
