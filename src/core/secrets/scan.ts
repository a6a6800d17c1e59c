// The one way to find a session's secrets. Scanning, redacting, exporting and masking all call `secretsIn`.
import type { Bytes } from '../bytes/bytes';
import { kept, Recent } from '../common/collections';
import type { Job } from '../common/job';
import { parseRecord, valuesIn } from '../common/json';
import { isEncodedMedia } from '../conversation/media';
import { MAIN } from '../conversation/places';
import { eachLine, type Files } from '../document/files';
import type { Entry, IndexedFile } from '../document/indexed-file';
import { conversationOf, eachString } from '../formats/format';
import { fieldOf, type LineString } from '../formats/strings';
import { detached } from '../text/words';
import { foundByOrigin } from './by-origin';
import { nameOf } from './common-words';
import { findDoubtful } from './detect/doubtful';
import { findIdentity } from './detect/find-identity';
import { findSecrets } from './detect/find-secrets';
import { WEAK_PASSWORD } from './detect/passwords';
import { secretOf, type Secret } from './match/secret';
import { keyOf } from './match/text-key';

/** What to look for, beside the secrets that are sure. */
export interface Wanted {
  /** What only may be a secret or a name. A shared copy loses that too. */
  includesDoubtful?: boolean;
  /** What says who ran the session, and where. */
  includesIdentity?: boolean;
  /** The user's own values, which are always among the results. */
  own?: readonly Secret[];
}

interface Sighting extends Secret {
  /** It ends where the text was cut short, so it may be only the start of a value. */
  isCut?: boolean;
}

type Reader = (text: string, name?: string) => Sighting[];

const CUT = /^\s?(…|\.\.\.|$)/;

/** A value can take its name from the string before it: a flag in a list of arguments, or a `name` beside a `value`. */
function nameFor(field: string, { path }: LineString, previous: string): string {
  if (previous.length > 64) return field;
  if (typeof path.at(-1) === 'number') return /^--?\w/.test(previous) ? previous.replace(/^-+/, '') : field;
  return /^value$/i.test(field) ? previous : field;
}

/** Visits each text of a line, with the name by which to judge it. */
function eachText(file: IndexedFile, entry: Entry, read: (text: string, name?: string, written?: Bytes) => void): void {
  const line = file.bytes(entry);
  let previous = '';
  const hunk: string[] = [];
  function visit(found: LineString): void {
    // The screen's copy of an image is as random as a key, and is none.
    if (found.role === 'structure' || isEncodedMedia(found.text)) return;
    const field = fieldOf(found.path);
    const held = found.mayBeJson ? parseRecord(found.text) : undefined;
    if (held) for (const [text, name] of valuesIn(held)) read(text, name);
    // A patch holds each line as its own string, and a key is only seen across them.
    else if (field === 'lines') hunk.push(found.text);
    else
      read(found.text, nameFor(field, found, previous), found.span && line.subarray(found.span.start, found.span.end));
    previous = found.text;
  }
  eachString(file, entry, visit, 'said');
  if (hunk.length > 0) read(hunk.join('\n'));
}

const secretReader =
  (find: typeof findSecrets, isDoubtful: boolean): Reader =>
  (text, name) =>
    find(text, name).map(({ kind, end, parts: slices }) => {
      const parts = slices.map(detached);
      const isCommonWord = kind === WEAK_PASSWORD;
      const isCut = !isCommonWord && CUT.test(text.slice(end, end + 4));
      return { kind, value: parts.join('\n'), parts, origin: 'scan', isCommonWord, isDoubtful, isCut };
    });

const nameReader: Reader = (text, name) =>
  findIdentity(text, name).map(({ kind, start, end, isDoubtful }) =>
    nameOf(kind, detached(text.slice(start, end)), isDoubtful),
  );

const isWeak = ({ origin, isCommonWord }: Sighting): boolean => origin === 'scan' && !!isCommonWord;

/** A weak password goes only where the rules find it in a string as it stands, so one seen in any other way is dropped. */
function replaceable(sightings: Sighting[], entry: Entry, file: IndexedFile): Sighting[] {
  const unseen = new Set(sightings.filter(isWeak).map(({ value }) => value));
  if (unseen.size === 0) return sightings;
  function visit({ text, path, role }: LineString): void {
    if (role === 'structure' || unseen.size === 0) return;
    for (const { start, end } of findSecrets(text, fieldOf(path))) unseen.delete(text.slice(start, end));
  }
  eachString(file, entry, visit, 'said');
  return sightings.filter((sighting) => !isWeak(sighting) || !unseen.has(sighting.value));
}

/** Gives a job's progress as one part of a longer one. */
export function* partOf<T>(from: number, to: number, job: Job<T>): Job<T> {
  for (let step = job.next(); ; step = job.next()) {
    if (step.done) return step.value;
    yield from + step.value * (to - from);
  }
}

const NOTHING: Sighting[] = [];

/** Each pass remembers every line's result, so that after a change only the changed lines are read again. */
const passOf = (read: Reader) => ({
  read,
  known: new WeakMap<Entry, Sighting[]>(),
  recent: new Recent<number, Sighting[]>(),
});
const SURE = passOf(secretReader(findSecrets, false));
const DOUBTFUL = passOf(secretReader(findDoubtful, true));
const NAMES = passOf(nameReader);

/** These names say nothing of a long text, so an output and the screen's copy of it are the same text. */
const saysNothing = (text: string, name: string): boolean =>
  text.length > 256 && /^(?:content|text|stdout|output)$/.test(name);

/** What each pass sees in the files. A line is decoded once for all of them. */
function* sightingsIn(files: Files, passes: readonly (typeof SURE)[]): Job<Sighting[][]> {
  const all = passes.map((): Sighting[][] => []);
  function readLine(entry: Entry, file: IndexedFile, due: typeof passes): void {
    const seen = due.map((): Sighting[] => []);
    eachText(file, entry, (text, name = '', written) => {
      const key = keyOf(text, saysNothing(text, name) ? '' : name, written);
      due.forEach(({ read, recent }, index) => {
        for (const sighting of kept(recent, key, () => read(text, name))) seen[index]!.push(sighting);
      });
    });
    for (const [index, sightings] of seen.entries())
      due[index]!.known.set(entry, sightings.length > 0 ? distinct(replaceable(sightings, entry, file)) : NOTHING);
  }
  yield* eachLine(files, (entry, file) => {
    const due = passes.filter(({ known }) => !known.has(entry));
    if (due.length > 0) readLine(entry, file, due);
    for (const [index, { known }] of passes.entries())
      if (known.get(entry) !== NOTHING) all[index]!.push(known.get(entry)!);
  });
  return all.map((lines) => lines.flat());
}

/** Of two sightings of one value, the heavier says what the value is. An everyday word is no more than a weak password. */
const weightOf = (sighting: Sighting): number =>
  4 * Number(!sighting.isDoubtful) + 2 * Number(!isWeak(sighting)) + Number(!sighting.isCut);

function distinct(sightings: readonly Sighting[]): Sighting[] {
  const byValue = new Map<string, Sighting>();
  for (const sighting of sightings) {
    // A name in another case is the same name. With two placeholders, one path would become two.
    const key =
      sighting.origin === 'identity' && !sighting.isCommonWord ? sighting.value.toLowerCase() : sighting.value;
    const first = byValue.get(key);
    if (!first || weightOf(sighting) > weightOf(first)) byValue.set(key, sighting);
  }
  return [...byValue.values()];
}

const SHORTEST_OPENING = 8;

/** Leaves out what is only a piece of another value: a cut-short token, or some lines of a key. */
function withoutPieces(sightings: readonly Sighting[]): Sighting[] {
  // In sorted order, what begins with a part comes right after it.
  const sorted = [...new Set(sightings.flatMap(({ parts }) => parts))].sort();
  const openings = new Set(
    sorted.filter((part, index) => part.length >= SHORTEST_OPENING && sorted[index + 1]?.startsWith(part)),
  );
  const known = new Set<string>();
  const pieces = new Set<Sighting>();
  for (const sighting of sightings.toSorted((a, b) => b.value.length - a.value.length)) {
    if (sighting.parts.every((part) => known.has(part) || (sighting.isCut && openings.has(part)))) pieces.add(sighting);
    else for (const part of sighting.parts) known.add(part);
  }
  return sightings.filter((sighting) => !pieces.has(sighting));
}

/** The distinct values in a session's files, by their looks and by their origin, in the order they were first seen. */
export function* secretsIn(files: Files, { includesDoubtful, includesIdentity, own = [] }: Wanted = {}): Job<Secret[]> {
  const readsNames = includesIdentity || own.some(({ value }) => value.includes(' '));
  const passes = [SURE, ...(includesDoubtful ? [DOUBTFUL] : []), ...(readsNames ? [NAMES] : [])];
  const [sure, ...others] = yield* partOf(0, 0.9, sightingsIn(files, passes));
  const byOrigin = files.has(MAIN) ? yield* partOf(0.9, 1, foundByOrigin(conversationOf(files))) : [];

  const seen = [sure!, byOrigin, ...others].flat().filter(({ isDoubtful }) => includesDoubtful || !isDoubtful);
  const secrets = withoutPieces(distinct(seen.filter(({ origin }) => origin === 'scan')));
  const names = distinct(seen.filter(({ origin }) => origin === 'identity'));
  // A typed text that the rules know as a name takes that name's kind, so that its other forms go too.
  const byLowerCase = new Map(names.map((name) => [name.value.toLowerCase(), name]));
  const typed = own.map((secret): Secret => {
    const { kind, parts } = byLowerCase.get(secret.value.toLowerCase()) ?? secret;
    return { ...secret, kind, parts };
  });
  const isTyped = new Set(typed.map(({ parts }) => parts.join('\n')));
  const found = distinct([...secrets, ...(includesIdentity ? names : [])]);
  return [...typed, ...found.filter(({ value }) => !isTyped.has(value)).map(secretOf)];
}
