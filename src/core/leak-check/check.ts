import { concat } from '../bytes/bytes';
import type { Job } from '../common/job';
import type { Span, View } from './view';
import { base64RunsIn, decodingsOf } from './encodings';
import { isCopy } from './judge';
import { StretchSearch } from './stretch-search';
import { asDrawn, layersOf } from './unescape';
import { blocksIn, unreadableKindOf, type Block } from './unreadable';
import type { Leak, LeakVerdict, Outgoing, Redacted, RedactedValue, Unread } from './verdict';

/** Some text of a file. Its first `repeated` characters ended the window before, so that no copy is cut in two. */
interface Window {
  text: string;
  repeated: number;
  bytesRead: number;
}

const SIZE = 2 ** 18;
const OVERLAP = 2 ** 12;
const SAMPLE = 1024;

function openingOf(pieces: readonly Uint8Array[]): Uint8Array {
  let size = 0;
  return concat(
    pieces.filter(({ length }) => (size += length) - length < SAMPLE).map((one) => one.subarray(0, SAMPLE)),
  );
}

function encodingOf(opening: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const zerosAt = (side: number): number => opening.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const mark = (opening[0]! << 8) | opening[1]!;
  if (mark === 0xfffe || zerosAt(1) > opening.length / 4 + 4 * zerosAt(0)) return 'utf-16le';
  return mark === 0xfeff || zerosAt(0) > opening.length / 4 + 4 * zerosAt(1) ? 'utf-16be' : 'utf-8';
}

/** Where a window may end: after the last character that can be part of neither base64 nor an escape. */
function lastBreakIn(text: string): number {
  for (let at = text.length; at > 0; at--) if (' ,{}<'.includes(text[at - 1]!)) return at;
  return 0;
}

/** A file's text in windows of bounded size, except that a run of base64 is never cut. */
function* windowsOf(pieces: readonly Uint8Array[], encoding: string): Generator<Window> {
  const decoder = new TextDecoder(encoding);
  let text = '';
  let repeated = 0;
  let bytesRead = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += SIZE) {
      const bytes = piece.subarray(at, at + SIZE);
      const more = decoder.decode(bytes, { stream: true });
      bytesRead += bytes.length;
      const cut = text.length + more.length >= SIZE ? lastBreakIn(more) : 0;
      if (cut === 0) {
        text += more;
        continue;
      }
      text += more.slice(0, cut);
      yield { text, repeated, bytesRead };
      repeated = Math.min(OVERLAP, text.length);
      text = text.slice(-repeated) + more.slice(cut);
    }
  }
  text += decoder.decode();
  if (text.length > repeated) yield { text, repeated, bytesRead };
}

interface Hit extends Span {
  value: number;
}

const MOST_LISTED = 1000;
/** Text with more than this share of undecodable bytes and control characters is some other kind of data. */
const MOST_NOISE = 0.1;
const NOISE = /[\ufffd\x01-\x08\x0e-\x1a]/g;

/** Overlapping hits as one. */
function merged(hits: Hit[]): Hit[] {
  const apart: Hit[] = [];
  for (const hit of hits.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = apart.at(-1);
    if (last && hit.start < last.end) last.end = Math.max(last.end, hit.end);
    else apart.push(hit);
  }
  return apart;
}

/** Many sessions are checked for one list of values, which is indexed once. */
const searches = new WeakMap<readonly RedactedValue[], StretchSearch>();

function read(text: string, values: readonly RedactedValue[]): { hits: Hit[]; blocks: Block[] } {
  const search = searches.get(values) ?? new StretchSearch(values);
  searches.set(values, search);
  const layers = layersOf(text);
  const plain = layers.at(-1)!;
  const runs = base64RunsIn(plain.text);
  const blocks = blocksIn(plain.text, runs);
  const hits: Hit[] = [];
  function look(view: View, isDecoded: boolean): void {
    search.each(view.text, (sought, span) => {
      if (isCopy(values[sought.value]!, sought, view.text, span, isDecoded))
        hits.push({ ...view.back(span), value: sought.value });
    });
  }
  if (values.length > 0) {
    for (const view of new Set([...layers, asDrawn(plain)])) look(view, false);
    // A PDF can hold plain text, but an image's bytes spell nothing.
    const images = new Set(blocks.filter(({ what }) => what === 'image').map(({ start }) => start));
    const others = runs.filter(({ index }) => !images.has(index));
    for (const view of decodingsOf(plain, others)) look(view, true);
  }
  return { hits: merged(hits), blocks: blocks.map((block) => ({ ...block, ...plain.back(block) })) };
}

/** Gives the line number at places in a window, asked for in order. */
function lineCounter(text: string, first: number): (at: number) => number {
  let line = first;
  let next = text.indexOf('\n');
  return (at) => {
    for (; next >= 0 && next < at; next = text.indexOf('\n', next + 1)) line++;
    return line;
  };
}

const sizeOf = ({ pieces }: Outgoing): number => pieces.reduce((sum, { length }) => sum + length, 0);

/** Looks for redacted values in names and bytes. It knows no format, and shares no search with the redactor. */
export function* checkForLeaks(files: readonly Outgoing[], redacted: Redacted): Job<LeakVerdict> {
  const { values, hasForgottenValues = false } = redacted;
  const bytes = files.reduce((sum, file) => sum + sizeOf(file), 0);
  const found: Leak[] = [];
  const unread: Unread[] = [];
  let copies = 0;
  let done = 0;

  for (const outgoing of files) {
    const { name: file, pieces } = outgoing;
    function report(text: string, { value, start, end }: Hit, line: number | undefined): void {
      if (copies++ >= MOST_LISTED) return;
      // A copy, because a slice would keep its whole window alive.
      const copy = structuredClone(text.slice(start, end).toWellFormed());
      found.push({ file, line, value, kind: values[value]!.kind, isInName: line === undefined, text: copy });
    }
    for (const hit of read(file, values).hits) report(file, hit, undefined);

    const opening = openingOf(pieces);
    let what = unreadableKindOf(opening);
    const listed = new Set<string>();
    // `reported` and `length` count characters from the start of the file.
    let line = 1;
    let noise = 0;
    let length = 0;
    let reported = 0;
    for (const { text, repeated, bytesRead } of windowsOf(pieces, encodingOf(opening))) {
      const { hits, blocks } = read(text, values);
      const origin = length - repeated;
      const first = line - lineCounter(text, 0)(repeated);
      let lineAt = lineCounter(text, first);
      for (const hit of hits) {
        // The repeated text can begin inside a word, where nothing can be judged.
        if (hit.end <= repeated || origin + hit.start < reported) continue;
        reported = origin + hit.end;
        report(text, hit, lineAt(hit.start));
      }
      lineAt = lineCounter(text, first);
      for (const block of blocks) {
        if (block.end <= repeated || listed.has(block.id)) continue;
        listed.add(block.id);
        unread.push({ file, line: lineAt(block.start), what: block.what, bytes: block.bytes, block: block.id });
      }
      line = lineAt(text.length);
      length = origin + text.length;
      noise += text.slice(repeated).match(NOISE)?.length ?? 0;
      yield (done + bytesRead) / bytes;
    }
    if (noise > MOST_NOISE * length) what ??= 'binary';
    if (what) unread.push({ file, line: undefined, what, bytes: sizeOf(outgoing), block: undefined });
    done += sizeOf(outgoing);
  }

  const answer = copies > 0 ? 'found' : hasForgottenValues || unread.length > 0 ? 'could-not-tell' : 'clean';
  return { answer, found, copies, unread, hasForgottenValues, files: files.length, bytes, values: values.length };
}
