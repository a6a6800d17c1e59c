import type { Random } from './random';

/** Ways to write the same records that must make no difference. */
export const QUIRKS = ['spacing', 'key-order', 'escapes', 'crlf', 'bom', 'blank-lines', 'invalid-utf8'] as const;
export type Quirk = (typeof QUIRKS)[number];

// Each decodes as one U+FFFD.
const INVALID = ['\xff', '\xc3', '\xe2\x82', '\xf0\x9f\xa7', '\x80'];
const asBinary = (text: string) => Buffer.from(text).toString('latin1');
const escaped = (text: string) =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** One JSON text, on one line. */
export function spellValue(root: unknown, quirks: readonly Quirk[], random: Random): Buffer {
  const gap = () => (quirks.includes('spacing') ? random.pick(['', '', ' ', '\t', '  ']) : '');
  function string(text: string) {
    let wasInvalid = false;
    const characters = Array.from(text, (character) => {
      // Two broken sequences side by side could make a whole one.
      wasInvalid = character === '\ufffd' && quirks.includes('invalid-utf8') && !wasInvalid;
      if (wasInvalid) return random.pick(INVALID);
      if (quirks.includes('escapes') && random.chance(character > '~' || character === '/' ? 0.5 : 0.03))
        return character === '/' ? '\\/' : escaped(character);
      return asBinary(JSON.stringify(character).slice(1, -1));
    });
    return `"${characters.join('')}"`;
  }
  function write(value: unknown): string {
    if (typeof value === 'string') return gap() + string(value) + gap();
    if (Array.isArray(value)) return `${gap()}[${value.map(write).join(',') || gap()}]${gap()}`;
    if (typeof value !== 'object' || value === null) return gap() + JSON.stringify(value) + gap();
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    if (quirks.includes('key-order')) members.push(...members.splice(0, random.below(members.length)).reverse());
    return `${gap()}{${members.map(([key, member]) => `${write(key)}:${write(member)}`).join(',') || gap()}}${gap()}`;
  }
  return Buffer.from(write(root), 'latin1');
}

export function spell(records: readonly unknown[], quirks: readonly Quirk[], random: Random) {
  const end = quirks.includes('crlf') ? '\r\n' : '\n';
  const blank = () => (quirks.includes('blank-lines') && random.chance(0.2) ? random.pick(['', ' ']) + end : '');
  return Buffer.concat([
    Buffer.from(quirks.includes('bom') ? '\ufeff' : ''),
    ...records.flatMap((record) => [spellValue(record, quirks, random), Buffer.from(end + blank())]),
  ]);
}
