import type { Bytes } from '../bytes/bytes';
import { fieldOf, type LineString, type Strings } from '../formats/strings';
import type { Copy, CopyFinder, Needle } from './match/copy-finder';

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
