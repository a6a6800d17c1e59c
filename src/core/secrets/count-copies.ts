import type { Bytes } from '../bytes/bytes';
import type { Path } from '../bytes/json-spans';
import type { Job } from '../common/job';
import { MAIN, type Target } from '../conversation/places';
import { snippetAt, type Snippet } from '../conversation/search';
import { eachLine, type Files } from '../document/files';
import type { Entry, IndexedFile } from '../document/indexed-file';
import { eachString, formatOf } from '../formats/format';
import { fieldOf, type LineString, type Strings } from '../formats/strings';
import { oneLine } from '../text/words';
import type { Copy, CopyFinder, Needle } from './match/copy-finder';
import { MASK, withReplaced, type Secret } from './match/secret';
import { finderFor } from './needles';

const SHORTEST_INSIDE_NUMBER = 6;

interface CountedCopy extends Copy {
  /** It is a later line of the value before it. A value that spans lines counts once. */
  goesOn: boolean;
}

/** Gives the copies in each string of one line, in turn. */
export function copiesOn(line: Bytes, finder: CopyFinder, strings: Strings): (found: LineString) => CountedCopy[] {
  let last: Needle | undefined;
  return ({ text, path, span, form, role }) => {
    // A stored output has no path.
    const setting = { field: fieldOf(path), isOutput: path.length === 0 || strings.isOutput(path) };
    const copies = finder.find(text, setting, span && line.subarray(span.start, span.end));
    // A short value inside a longer number or key is there by chance.
    const whole = form === 'key' ? text.length : Math.min(text.length, SHORTEST_INSIDE_NUMBER);
    const shortest = form === 'key' || form === 'number' ? Math.max(4, whole) : 0;
    return copies
      .filter(({ start, end }) => end - start >= shortest)
      .map(({ start, end, needle, isCut }) => {
        const goesOn = last?.owner === needle.owner && needle.part! > last.part!;
        if (role !== 'structure') last = needle;
        return { start, end, needle, isCut, goesOn };
      });
  };
}

export interface CopyPlace {
  place: Target & { file: string };
  context: Snippet;
  isHidden: boolean;
}

/** A value with all the places where it stands. */
export interface Finding extends Secret {
  copies: number;
  /** The copies that no reader of the conversation sees, and where they are. */
  hiddenCopies: number;
  hiddenIn: string[];
  /** The first copy that can be seen, else the first of all. Other findings in its context are masked. */
  first: CopyPlace;
}

function hidingPlace(file: IndexedFile, entry: Entry, path: Path, name: string): string | undefined {
  if (name !== MAIN) return 'side files';
  return entry.form === 'record' ? formatOf(file).strings.hidingPlace(entry, path) : 'unreadable lines';
}

function contextOf(text: string, copies: readonly Copy[], index: number): Snippet {
  const { start, end } = copies[index]!;
  function masked(from: number, to: number, others: readonly Copy[]): string {
    const near = others.filter((other) => other.end > from && other.start < to);
    const shifted = near.map((other) => ({ start: other.start - from, end: other.end - from }));
    return withReplaced(text.slice(from, to), shifted, () => MASK);
  }
  const before = masked(Math.max(0, start - 60), start, copies.slice(Math.max(0, index - 30), index));
  const after = masked(end, end + 120, copies.slice(index + 1, index + 30));
  return snippetAt(before + MASK + oneLine(`.${after}`, 40).slice(1), before.length, before.length + MASK.length);
}

interface Sighting {
  owner: number;
  hiddenIn: string | undefined;
  /** Valid only during the visit. */
  describe: () => CopyPlace;
}

/** Visits the copies of each value. One that spans lines counts once, by its first line. */
function* eachCopy(files: Files, secrets: readonly Secret[], visit: (sighting: Sighting) => void): Job<void> {
  if (secrets.length === 0) return;
  const finder = finderFor(secrets);
  yield* eachLine(files, (entry, transcript, file) => {
    const bytes = transcript.bytes(entry);
    if (!finder.mayHold(bytes)) return;
    const { strings } = formatOf(transcript);
    const copiesIn = copiesOn(bytes, finder, strings);
    function visitString(found: LineString): void {
      const { text, path, role } = found;
      if (role === 'structure') return;
      copiesIn(found).forEach(({ needle, goesOn }, index, copies) => {
        if (goesOn) return;
        const hiddenIn = hidingPlace(transcript, entry, path, file);
        const block = strings.blockAt?.(path);
        const describe = (): CopyPlace => ({
          place: { file, line: entry.line, block },
          context: contextOf(text, copies, index),
          isHidden: hiddenIn !== undefined,
        });
        visit({ owner: needle.owner, hiddenIn, describe });
      });
    }
    eachString(transcript, entry, visitString, 'everything');
  });
}

/** Those of the values that stand in the files, in the order in which they were given. */
export function* countCopies(files: Files, secrets: readonly Secret[]): Job<Finding[]> {
  const findings = new Map<number, Finding>();
  yield* eachCopy(files, secrets, ({ owner, hiddenIn, describe }) => {
    const finding = findings.get(owner) ?? {
      ...secrets[owner]!,
      copies: 0,
      hiddenCopies: 0,
      hiddenIn: [],
      first: describe(),
    };
    findings.set(owner, finding);
    finding.copies++;
    if (hiddenIn) finding.hiddenCopies++;
    if (hiddenIn && !finding.hiddenIn.includes(hiddenIn)) finding.hiddenIn.push(hiddenIn);
    if (finding.first.isHidden && !hiddenIn) finding.first = describe();
  });
  return [...findings].sort(([one], [other]) => one - other).map(([, finding]) => finding);
}

/** Copies that are hidden in the same way and read the same, such as a field of every record, are one place. */
export interface ListedPlace extends CopyPlace {
  hiddenIn: string | undefined;
  copies: number;
}

const MOST_PLACES = 2000;

/** Each place of one of the values, those that can be seen first. The other values are masked. */
export function* listPlaces(files: Files, secrets: readonly Secret[], wanted: number): Job<ListedPlace[]> {
  const seen: ListedPlace[] = [];
  const hidden = new Map<string, ListedPlace>();
  yield* eachCopy(files, secrets, ({ owner, hiddenIn, describe }) => {
    if (owner !== wanted || (!hiddenIn && seen.length >= MOST_PLACES)) return;
    const place = { ...describe(), hiddenIn, copies: 1 };
    if (!hiddenIn) return void seen.push(place);
    const key = JSON.stringify([hiddenIn, place.context]);
    if (hidden.has(key)) hidden.get(key)!.copies++;
    else if (hidden.size < MOST_PLACES) hidden.set(key, place);
  });
  return [...seen, ...hidden.values()];
}
