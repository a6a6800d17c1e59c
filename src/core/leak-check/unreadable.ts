import { base64RunsIn, fromBase64 } from './encodings';
import type { Unread } from './verdict';
import type { Span } from './view';

const OPENINGS: [Unread['what'], RegExp][] = [
  ['image', /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*|BM[^]{4}\0{4}|[^]{4}ftyp(?:heic|avif))/],
  ['pdf', /^\s{0,8}%PDF-/],
  ['archive', /^(?:PK\x03\x04|\x1f\x8b\x08|\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a)/],
  ['binary', /^(?:RIFF[^]{4}(?:WAVE|AVI )|[^]{4}ftyp|OggS\0|ID3[\x02-\x04]|\x7fELF|SQLite format|\xd0\xcf\x11\xe0)/],
];

/** What some bytes are, if they open like something that no search for text can read. */
export function unreadableKindOf(bytes: Uint8Array): Unread['what'] | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 20));
  return OPENINGS.find(([, pattern]) => pattern.test(opening))?.[0];
}

export interface Block extends Span {
  what: Unread['what'];
  /** The same for every copy of the same data. */
  id: string;
  bytes: number;
}

const SHORTEST_BLOCK = 40;
const DECLARED = /data:(?!text\/|image\/svg|application\/(?:json|javascript|xml))[\w/+.-]{3,60};base64,$/;

function idOf(data: string): string {
  let hash = 0;
  for (let at = 0; at < data.length; at++) hash = (Math.imul(hash, 31) + data.charCodeAt(at)) | 0;
  return `${data.length}-${(hash >>> 0).toString(36)}`;
}

/** The images, PDFs, archives and the like that a text holds as base64. */
export function blocksIn(text: string, runs = base64RunsIn(text)): Block[] {
  const blocks: Block[] = [];
  for (const { 0: run, index: start } of runs) {
    if (run.length < SHORTEST_BLOCK) continue;
    const isDeclared = DECLARED.test(text.slice(Math.max(0, start - 80), start));
    const what = unreadableKindOf(fromBase64(run.slice(0, 28))) ?? (isDeclared ? 'binary' : undefined);
    if (!what) continue;
    const data = run.replace(/\s/g, '');
    blocks.push({ start, end: start + run.length, what, id: idOf(data), bytes: Math.floor(data.length * 0.75) });
  }
  return blocks;
}
