// Unsaved work as it is stored. It opens with the start of its session's file, or with any of some of its records' ids,
// which are random and outlast a rewrite. Without the session the stored bytes say nothing.
import { concat, decode, encode, NEWLINE, withoutTerminator, type Bytes } from '../../core/bytes/bytes';
import { openedLine } from '../../core/bytes/line-order';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import type { Change } from '../../core/document/history';
import type { IndexedFile } from '../../core/document/indexed-file';
import { mapAfters, markOf, type Patch } from '../../core/document/patch';
import type { Secret } from '../../core/secrets/match/secret';
import { sha256 } from '../files/source';

/** Bytes that any one of several secrets opens. A stored format. */
interface Sealed {
  /** The nonce, which salts the keys too. */
  iv: Bytes;
  /** For each secret: 16 bits of its mark, by which it is known again, and the key masked with its digest. */
  keys: { hint: number; masked: Bytes }[];
  data: ArrayBuffer;
}

const hintOf = (secret: Bytes): number => Number(markOf(secret).split(':')[2]) & 0xffff;

async function mask(key: Bytes, iv: Bytes, secret: Bytes): Promise<Bytes> {
  const digest = await sha256(concat([iv, withoutTerminator(secret)]));
  return key.map((byte, at) => byte ^ digest[at]!);
}

const aesKey = (raw: Bytes) => crypto.subtle.importKey('raw', raw, 'AES-GCM', false, ['encrypt', 'decrypt']);

/** Undefined if it is the wrong key. */
export const decrypt = async (key: Bytes, iv: Bytes, data: ArrayBuffer): Promise<Bytes | undefined> =>
  crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await aesKey(key), data).then(
    (plain) => new Uint8Array(plain),
    () => undefined,
  );

export async function seal(plain: Bytes, secrets: readonly Bytes[]): Promise<Sealed> {
  const key = crypto.getRandomValues(new Uint8Array(32));
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const keys = await Promise.all(
    secrets.map(async (secret) => ({ hint: hintOf(secret), masked: await mask(key, iv, secret) })),
  );
  return { iv, keys, data: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await aesKey(key), plain) };
}

/** Undefined if none of the candidates is one of its secrets. */
export async function unseal({ iv, keys, data }: Sealed, candidates: Iterable<Bytes>): Promise<Bytes | undefined> {
  for (const candidate of candidates) {
    const hint = hintOf(candidate);
    for (const { masked } of keys.filter((key) => key.hint === hint)) {
      const plain = await decrypt(await mask(masked, iv, candidate), iv, data);
      if (plain) return plain;
    }
  }
  return undefined;
}

export interface Work {
  patches: Map<string, Patch>;
  /** Text that was typed and not applied, by its place. */
  typed: Map<string, string>;
  takesTextOut: boolean;
  /** The working folder that its session recorded then. Older work has none. */
  folder?: string;
}

export interface SealedWork {
  version: 2;
  work: Sealed;
  /** The redacted values. Only the lines as they were before open these, so a redacted copy does not. */
  redacted: Sealed | undefined;
  hasUnknownValues: boolean;
}

/** The first line of the sealed bytes. The changed lines follow it, with the lengths that it gives. */
interface Contents {
  patches: [path: string, size: number, hunks: ReturnType<typeof mapAfters<Bytes, number>>][];
  typed: [string, string][];
  takesTextOut: boolean;
  folder?: string;
}

const HEAD = 2 ** 20;
const MOST_KEYS = 32;
const SHORTEST_RANDOM_ID = 16;

const headOf = ({ document }: IndexedFile, fileSize: number): Bytes => document.base.read(0, Math.min(fileSize, HEAD));

/** The ids of the file as it was opened, from every `stride`th line on. */
function* idsOf(main: IndexedFile, stride = 1): Generator<Bytes> {
  for (let index = 0; index < main.document.base.lineCount; index++) {
    const id = main.asOpened(openedLine(index))?.uuid;
    if (id === undefined || id.length < SHORTEST_RANDOM_ID) continue;
    yield encode(id);
    index += stride - 1;
  }
}

/** What stood on the lines that some files change, in the files that they were made from. */
function* linesReplaced(files: Files, from?: Files): Generator<Bytes> {
  for (const [path, { document }] of files)
    for (const { before } of document.changes(from?.get(path)!.document)) if (before) yield before;
}

export async function sealWork(
  { patches, typed, takesTextOut, folder }: Work,
  files: Files,
  { redacted = [], hasUnknownValues = false }: Omit<Change, 'label'>,
): Promise<SealedWork> {
  const main = files.get(MAIN)!;
  const { size, lineCount } = main.document.base;
  const lines: Bytes[] = [];
  const contents: Contents = {
    patches: [...patches].map(([path, patch]) => [
      path,
      patch.size,
      mapAfters(patch.hunks, (line: Bytes) => (lines.push(line), line.length)),
    ]),
    typed: [...typed],
    folder,
    takesTextOut,
  };
  const secrets = [headOf(main, size), ...idsOf(main, Math.ceil(lineCount / MOST_KEYS))];
  return {
    version: 2,
    work: await seal(concat([encode(`${JSON.stringify(contents)}\n`), ...lines]), secrets),
    redacted:
      redacted.length > 0
        ? await seal(
            encode(JSON.stringify(redacted)),
            [...linesReplaced(files)].filter(isUnguessable).slice(0, MOST_KEYS),
          )
        : undefined,
    hasUnknownValues,
  };
}

const isUnguessable = (line: Bytes): boolean => line.length >= SHORTEST_RANDOM_ID;

/** The JSON on the first line of some bytes, and a function that takes the next so many bytes after it. */
export function readContents<T>(plain: Bytes): [T, (length: number) => Bytes] {
  let at = plain.indexOf(NEWLINE) + 1;
  return [JSON.parse(decode(plain.subarray(0, at))) as T, (length) => plain.subarray(at, (at += length))];
}

/** Undefined if it is another session's. `fileSize` is that of the file which it was made on. */
export async function unsealWork(sealed: SealedWork, fileSize: number, main: IndexedFile): Promise<Work | undefined> {
  const plain = (await unseal(sealed.work, [headOf(main, fileSize)])) ?? (await unseal(sealed.work, idsOf(main)));
  if (!plain) return undefined;
  const [{ patches, typed, takesTextOut, folder }, take] = readContents<Contents>(plain);
  return {
    patches: new Map(patches.map(([path, size, hunks]) => [path, { size, hunks: mapAfters(hunks, take) }])),
    typed: new Map(typed),
    folder,
    takesTextOut,
  };
}

/** The values that some work redacted, once it has been made again: `restored` are the changed files of `from`. */
export async function unsealRedacted(sealed: SealedWork, restored: Files, from: Files): Promise<Omit<Change, 'label'>> {
  const plain = sealed.redacted && (await unseal(sealed.redacted, linesReplaced(restored, from)));
  return {
    redacted: plain && (JSON.parse(decode(plain)) as Secret[]),
    hasUnknownValues: sealed.hasUnknownValues || (sealed.redacted !== undefined && !plain),
  };
}
