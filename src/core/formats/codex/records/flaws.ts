// What Codex cannot use. It skips, without a word, a line that is not exactly as it writes them.
import { decode, encode, sameBytes } from '../../../bytes/bytes';
import type { Path } from '../../../bytes/json-spans';
import { arrayOf, isObject, objectOf, wellFormedJson, type JsonObject } from '../../../common/json';
import { mediaFrom } from '../../../conversation/media';
import { urlsIn } from './calls';

export type Flaw = 'encoding' | 'half-character' | 'shape';

/** The same item as Codex reads it. It is the very same object if nothing is wrong. */
export function inShape(item: JsonObject): JsonObject {
  if (item.type === 'function_call' && typeof item.arguments !== 'string')
    return { ...item, arguments: JSON.stringify(item.arguments ?? {}) };
  if (item.type !== 'message') return item;
  const parts = typeof item.content === 'string' ? [{ type: 'text', text: item.content }] : arrayOf(item.content);
  if (!parts.some((part) => objectOf(part).type === 'text')) return item;
  const type = item.role === 'assistant' ? 'output_text' : 'input_text';
  return { ...item, content: parts.map((part) => (isObject(part) && part.type === 'text' ? { ...part, type } : part)) };
}

/** `item` is the record's item, if it holds one for the model. */
export function flawOf(bytes: Uint8Array, record: JsonObject, item: JsonObject | undefined): Flaw | undefined {
  const text = decode(bytes);
  if (text.includes('\ufffd') && !sameBytes(encode(text), bytes)) return 'encoding';
  if (!item && record.type !== 'compacted') return undefined;
  if (/\\ud[89a-f]/i.test(text) && wellFormedJson(record) !== JSON.stringify(record)) return 'half-character';
  const isMisshapen = typeof record.timestamp !== 'string' || !record.payload || (item && inShape(item) !== item);
  return isMisshapen ? 'shape' : undefined;
}

export interface Image {
  /** Where its part stands in the item. */
  path: Path;
  /** Of its URL. */
  length: number;
  /** It is no whole picture that is held in the rollout. */
  isBad: boolean;
}

function isBad(url: string): boolean {
  const data = url.startsWith('data:') ? url.slice(url.indexOf(',') + 1) : '';
  const { actualType, isCutOff } = mediaFrom('image', data);
  return !actualType || isCutOff || /[^A-Za-z\d+/=]/.test(data);
}

/** The images of a message, or of a call's output. */
export const imagesIn = (item: JsonObject): Image[] =>
  ['content', 'output'].flatMap((field) =>
    urlsIn(arrayOf(item[field])).map(({ url, index }) => ({
      path: [field, index],
      length: url.length,
      isBad: isBad(url),
    })),
  );
