import { replaced, viewOf, type View } from '../../leak-check/view';

// Escaped quotes stay as they are: their backslashes tell which quote closes a value.
const COLOUR_OR_ESCAPE =
  /\x1b\[[\d;?]{0,32}[A-Za-z]|\\{1,8}(?:(?:u001[bB]|x1[bB]|033|e)\[[\d;?]{0,32}[A-Za-z]|[nrt/]|u00[0-7][\da-fA-F]|x[2-7][\da-fA-F]|0?(?:0[4-7]|1[0-7])[0-7])|&#(?:0{0,4}(?:[3-9]\d|1[0-2]\d)|[xX]0{0,4}[2-7][\da-fA-F]);|&(?:lowbar|UnderBar|hyphen|period|excl|commat|num|dollar|percnt|ast|plus|sol|equals|colon);/g;
const LETTER_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '/': '/' };
const MARK_NAMES = 'lowbar UnderBar hyphen period excl commat num dollar percnt ast plus sol equals colon'.split(' ');
const MARKS = '__-.!@#$%*+/=:';

/** Drops terminal colours and undoes HTML escapes and backslash escapes of any depth. */
export function withoutEscapes(text: string): View {
  if (!text.includes('\\') && !text.includes('\x1b') && !text.includes('&')) return viewOf(text);
  return replaced(viewOf(text), COLOUR_OR_ESCAPE, (escaped) => {
    if (escaped.includes('[')) return '';
    if (escaped.startsWith('&'))
      return MARKS[MARK_NAMES.indexOf(escaped.slice(1, -1))] ?? String.fromCharCode(Number(`0${escaped.slice(2, -1)}`));
    if (/\\\d+$/.test(escaped)) return String.fromCharCode(parseInt(escaped.slice(-3), 8));
    return LETTER_ESCAPES[escaped.at(-1)!] ?? fromHex(escaped);
  });
}

export const withoutPercentEncoding = (text: string): View => replaced(viewOf(text), /%[0-7][\da-f]/gi, fromHex);

const fromHex = (escaped: string): string => String.fromCharCode(parseInt(escaped.slice(-2), 16));
