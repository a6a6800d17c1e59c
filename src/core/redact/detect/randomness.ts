// For each letter from a to z, the letters that commonly follow it in English words and identifiers.
const FOLLOWERS = (
  'bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdeilorsuy abcdefgilmnpqrstvwxy aefilortuy aeghilnorsu aeiortuy ' +
  'abcdefgklmnoprstvxz aeosu aeins adefilostuvy abeilmopsuy acdefgiklnopstuvy abcdefgijklmnoprstuvwxy ' +
  'adehiloprstuy lu acdefgiklmnorstuvy acehiklmopqstuwy acehilmoprstuwy abcdefgilmnprst aeio aehinors aceipt ' +
  'elmnopst aeio'
).split(' ');

const LONGEST_SAMPLE = 256;

/** The share of neighbouring characters that words would not put together: about 0.1 in code, 0.6 in noise. */
function oddness(value: string): number {
  const length = Math.min(value.length, LONGEST_SAMPLE);
  let odd = 0;
  let pairs = 0;
  for (let i = 1; i < length; i++) {
    const before = classOf(value.charCodeAt(i - 1));
    const after = classOf(value.charCodeAt(i));
    if (before === 'other' || after === 'other') continue;
    pairs++;
    if (before === 'digit' || after === 'digit') odd += before === after ? 0.2 : 1;
    else if (before === 'lower' && after === 'upper') odd += 0.6;
    else if (!FOLLOWERS[(value.charCodeAt(i - 1) | 32) - 97]!.includes(value[i]!.toLowerCase())) odd++;
  }
  return pairs < 3 ? 0 : odd / pairs;
}

function classOf(code: number): 'lower' | 'upper' | 'digit' | 'other' {
  if (code >= 97 && code <= 122) return 'lower';
  if (code >= 65 && code <= 90) return 'upper';
  return code >= 48 && code <= 57 ? 'digit' : 'other';
}

export function looksRandom(value: string): boolean {
  return oddness(value) >= 0.3 || /^(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{16,128}$/i.test(value.slice(0, 129));
}

/** True of words and identifiers with a margin, for places where anything else is taken to be a secret. */
export function looksLikeWords(value: string): boolean {
  return oddness(value) < 0.2;
}
