import { decode } from '../bytes/bytes';
import { readString, visitStrings, type Path } from '../bytes/json-spans';
import { inString, inText, splice, type Splice } from '../bytes/splice';
import type { Entry } from '../transcript/entry';
import { isFieldName, isStructural, isThinking } from '../transcript/fields';
import type { Draft } from './draft';

/** Where a string stands: in what was said, in thinking that is sent to the model, or in the format's own fields. */
export type Standing = 'text' | 'thinking' | 'structure';

/**
 * Shows `visit` every string on a line, or all of an unreadable one, and makes the splices that it returns.
 * Those for thinking and for structure are ignored: neither is ever rewritten.
 */
export function rewriteStrings(
  draft: Draft,
  entry: Entry,
  visit: (text: string, path: Path, standing: Standing) => readonly Splice[],
): void {
  draft.change(entry, (bytes) => {
    if (entry.form !== 'record') return splice(bytes, inText(bytes, visit(decode(bytes), [], 'text')));
    const splices: Splice[] = [];
    visitStrings(bytes, (token) => {
      const text = token.isKey ? (token.path.at(-1) as string) : readString(bytes, token);
      if (token.isKey && isFieldName(text)) return;
      let standing: Standing = 'text';
      if (!token.isKey && isStructural(token.path, text)) standing = 'structure';
      else if (entry.type === 'assistant' && isThinking(token.path)) standing = 'thinking';
      const wanted = visit(text, token.path, standing);
      if (standing === 'text') for (const one of inString(bytes, token, wanted)) splices.push(one);
    });
    return splices.length > 0 ? splice(bytes, splices) : bytes;
  });
}
