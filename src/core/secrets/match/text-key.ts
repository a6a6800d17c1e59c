import { wordsOver } from '../../bytes/bytes';
import { hashOf } from '../../common/collections';

const LONG = 256;

/**
 * About half of a session's text repeats, so results are remembered by this hash of a text and of what else bears on
 * them. `written` is the text as its line has it, which is hashed in a fifth of the time.
 */
export function keyOf(text: string, place: string, written?: Uint8Array): number {
  if (!written || text.length <= LONG) return hashOf(text, hashOf(place));
  const words = wordsOver(written);
  let low = written.length;
  let high = 0;
  for (let at = 0; at + 4 <= written.length; at += 4) {
    low = Math.imul(low ^ (low >>> 13) ^ words.getInt32(at, true), 0x85ebca6b);
    high = Math.imul(high ^ (high >>> 15) ^ words.getInt32(at, true), 0x2c1b3c6d);
  }
  // The last few bytes fill no word.
  return hashOf(`${text.slice(-4)}${low} ${high} ${place}`);
}
