// Unsaved work as the first release stored it: changed lines by number, sealed with a key from the whole file.
import { Base } from '../../core/bytes/base';
import { concat, encode, type Bytes } from '../../core/bytes/bytes';
import { openedLine } from '../../core/bytes/line-order';
import { MAIN } from '../../core/conversation/places';
import { Document, type Step } from '../../core/document/document';
import type { Files } from '../../core/document/files';
import { patchBetween, type Patch } from '../../core/document/patch';
import { sha256 } from '../files/source';
import { decrypt, readContents, type Work } from './work';

export interface SealedWork1 {
  version: 1;
  fileSize: number;
  fingerprint: string;
  savedAt: number;
  changedLines: number;
  isRedacted?: boolean;
  iv: Bytes;
  sealed: ArrayBuffer;
}

/** For each changed file: its path, its size, and each changed line's index with its length, or null if deleted. */
type Contents = [path: string, size: number, lines: [number, number | null][]][];

const HASHED_WINDOW = 4 * 1024 * 1024;

async function keyFrom(base: Base): Promise<Bytes> {
  const digests: Bytes[] = [];
  for (let at = 0; at < base.size; at += HASHED_WINDOW) digests.push(await sha256(base.read(at, at + HASHED_WINDOW)));
  return sha256(concat([encode('key'), ...digests]));
}

/** A file as it was when it had `size` bytes, if it has only grown since. */
function atSize({ base }: Document, size: number): Base {
  if (size === base.size) return base;
  const then = new Base();
  for (const view of base.views(0, size)) then.append(view);
  return then.finish();
}

/** Undefined if it is another file's. `missing` are the side files that it changed, and that are not open as they were. */
export async function unsealVersion1(
  stored: SealedWork1,
  files: Files,
): Promise<{ work: Work; missing: string[] } | undefined> {
  const main = atSize(files.get(MAIN)!.document, stored.fileSize);
  const plain = await decrypt(await keyFrom(main), stored.iv, stored.sealed);
  if (!plain) return undefined;
  const [contents, take] = readContents<Contents>(plain);
  const patches = new Map<string, Patch>();
  const missing = [] as string[];
  for (const [path, size, lines] of contents) {
    const afters = lines.map(([, length]) => (length === null ? null : take(length)));
    const base = path === MAIN ? main : files.get(path)?.document.base;
    if (base?.size !== size) {
      missing.push(path);
      continue;
    }
    const opened = new Document(base);
    const steps = lines.map(([index], at): Step => {
      const line = openedLine(Math.floor(index));
      const after = afters[at]!;
      // A fraction stood for a line that was inserted after that one.
      return Number.isInteger(index)
        ? { line, before: opened.line(line), after }
        : { line: opened.order.unusedId(at), before: null, after, follows: line };
    });
    patches.set(path, patchBetween(opened, opened.apply(steps)));
  }
  return { work: { patches, typed: new Map(), takesTextOut: stored.isRedacted === true }, missing };
}
