import type { Work } from '../../workspace/jobs/jobs';

// All that is printed passes through here, so that no text can act on the terminal.
import { fstatSync, writeFileSync } from 'node:fs';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export type Part = string | { text: string; style: keyof typeof STYLES };

export const styled = (style: keyof typeof STYLES, text: string): Part => ({ text, style });

/** Control characters but tab and newline, and the marks that turn the direction of text. */
const ACTIVE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export const inert = (text: string): string => text.replaceAll('\r\n', '\n').replace(ACTIVE, '\ufffd');

export const asJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(ACTIVE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== 'dumb';

const PROGRESS_DELAY = 200;
const progress = { isShown: false, at: Date.now() };

export function clearProgress(): void {
  if (progress.isShown) process.stderr.write('\r\x1b[K');
  progress.isShown = false;
}

export function showProgress(what: string, fraction: number): void {
  if (Date.now() - progress.at < PROGRESS_DELAY || !isTerminal(process.stderr)) return;
  process.stderr.write(`\r\x1b[K${what} ${Math.floor(fraction * 100)}%`);
  Object.assign(progress, { isShown: true, at: Date.now() });
}

/** Long work that shows its progress under a name. */
export const progressOf = (what: string): Work => ({ onProgress: (fraction) => showProgress(what, fraction) });

type Stream = typeof process.stdout | typeof process.stderr;

/** Gives the error, if there was one. Node's own stream to a file takes a write that a full disk cut short for a whole one. */
export async function put(stream: Stream, piece: string | Uint8Array): Promise<unknown> {
  if (!fstatSync(stream.fd).isFile()) return new Promise((resolve) => stream.write(piece, resolve));
  try {
    return writeFileSync(stream.fd, piece);
  } catch (error) {
    stream.emit('error', error);
    return error;
  }
}

/** One line as it is written to a stream. */
export function lineOf(stream: Stream, parts: readonly Part[], mayHaveColour = true): string {
  const hasColour = mayHaveColour && isTerminal(stream) && !process.env.NO_COLOR;
  const shown = parts.map((part) => {
    const text = inert(typeof part === 'string' ? part : part.text).replace(/[\t\n]/g, ' ');
    return typeof part === 'string' || !hasColour ? text : `\x1b[${STYLES[part.style]}m${text}\x1b[0m`;
  });
  return `${shown.join('')}\n`;
}

export function writeLine(stream: Stream, parts: readonly Part[]): void {
  clearProgress();
  void put(stream, lineOf(stream, parts));
}

/** A message, on standard error. */
export const tell = (...parts: Part[]): void => writeLine(process.stderr, parts);

/** Content, on standard output: as it is into a file or a pipe, and as harmless text on a terminal. */
export async function writeContent(content: Blob): Promise<void> {
  clearProgress();
  if (process.stdout.isTTY) {
    const { masked } = await import('../../core/secrets/mask');
    await put(process.stdout, inert(masked(await content.text())));
    return;
  }
  for await (const chunk of content.stream()) if (await put(process.stdout, chunk)) return;
}
