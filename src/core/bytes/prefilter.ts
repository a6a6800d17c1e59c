const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte));

/** Horspool's search for an ASCII word, ignoring case. */
function wordFinder(word: string): (bytes: Uint8Array) => boolean {
  const needle = Uint8Array.from(word, (character) => FOLDED[character.charCodeAt(0)]!);
  const last = needle.length - 1;
  const shifts = new Uint8Array(256).fill(needle.length);
  for (let at = 0; at < last; at++) shifts[needle[at]!] = last - at;
  return (bytes) => {
    for (let at = last; at < bytes.length; at += shifts[FOLDED[bytes[at]!]!]!) {
      let matched = 0;
      while (matched <= last && FOLDED[bytes[at - matched]!] === needle[last - matched]) matched++;
      if (matched > last) return true;
    }
    return false;
  };
}

/**
 * A quick test of whether a line of JSON can hold `text`, in any case, without decoding it. It looks for the longest
 * run of characters that JSON writers never escape, so it suits search but not redaction, which must trust no writer.
 */
export function prefilter(text: string): (line: Uint8Array) => boolean {
  const word = (text.match(/[\w.,:;()#@*-]{1,64}/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '');
  return word ? wordFinder(word) : () => true;
}
