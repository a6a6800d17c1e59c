import { encode, type Bytes } from '../../core/bytes/bytes';
import type { Job } from '../../core/common/job';
import { MAIN } from '../../core/conversation/places';
import type { Files } from '../../core/document/files';
import { IndexedFile } from '../../core/document/indexed-file';
import { formatOf } from '../../core/formats/format';
import { USUAL_FORMAT } from '../../core/formats/index';
import { wordsOf } from '../../core/reports/export/document';
import { checkForLeaks } from '../../core/leak-check/check';
import type { LeakVerdict, Redacted, Unread } from '../../core/leak-check/verdict';
import type { Secret } from '../../core/secrets/match/secret';
import { secretsIn } from '../../core/secrets/scan';
import { ENCRYPTED_BLOCK, type ExportCheck } from '../../core/secrets/verdict';
import type { Export } from './make-export';

/** Whether the user wants a value to stay, so that it is no finding. */
type IsKept = (secret: Secret) => boolean;

const asFile = (text: Bytes): IndexedFile => IndexedFile.inOneLine(USUAL_FORMAT, text);
const asText = (parts: readonly Bytes[]): Files => new Map(parts.map((part, index) => [`${index}.txt`, asFile(part)]));

function* withRuleScan(
  leaks: LeakVerdict,
  names: readonly string[],
  content: Files,
  isKept?: IsKept,
): Job<ExportCheck> {
  const { answer, values, copies, ...rest } = leaks;
  const found = yield* secretsIn(new Map([...content, ['/names.txt', asFile(encode(names.join('\n')))]]));
  const remaining = found.filter((secret) => !isKept?.(secret)).map(({ kind }) => kind);
  const isFound = remaining.length + rest.found.length > 0;
  const verdict = isFound ? 'found' : rest.unread.length > 0 ? 'could-not-tell' : answer;
  return { ...rest, answer: verdict, redacted: values, copiesLeft: copies, remaining };
}

/** Only the format knows that some of a session's text is encrypted. */
function withEncrypted(leaks: LeakVerdict, file: string, files: Files): LeakVerdict {
  const main = files.get(MAIN)!;
  const unread = (formatOf(main).strings.encryptedIn?.(main) ?? []).map(({ line, size }): Unread => ({
    file,
    line: main.position(line) + 1,
    what: 'encrypted',
    bytes: size,
    block: ENCRYPTED_BLOCK,
  }));
  return { ...leaks, unread: [...leaks.unread, ...unread] };
}

/** Searches an export's bytes and names for what was redacted, and scans it by the rules for what was not. */
export function* checkExport({ members, content }: Export, redacted: Redacted, isKept?: IsKept): Job<ExportCheck> {
  const names = members.map(({ name }) => name);
  const leaks = yield* checkForLeaks(members, redacted);
  if ('files' in content)
    return yield* withRuleScan(withEncrypted(leaks, names[0]!, content.files), names, content.files, isKept);

  // A document's escapes and colours can part a value that its reader sees whole, so its words are searched too.
  const words: Bytes[] = [];
  for (const text of wordsOf(content.document)) {
    words.push(encode(`${text}\n`));
    yield 0;
  }
  const inWords = yield* checkForLeaks([{ name: names[0]!, pieces: words }], redacted);
  const known = new Set(leaks.found.map(({ text }) => text));
  const more = inWords.found.filter(({ text }) => !known.has(text)).map((leak) => ({ ...leak, line: undefined }));
  const both = { ...leaks, found: [...leaks.found, ...more], copies: leaks.copies || inWords.copies };
  return yield* withRuleScan(both, names, asText(words), isKept);
}

/** The same for any other files, which are scanned as plain text. */
export function* checkFiles(files: Export['members'], redacted: Redacted): Job<ExportCheck> {
  const leaks = yield* checkForLeaks(files, redacted);
  const names = files.map(({ name }) => name);
  return yield* withRuleScan(leaks, names, asText(files.flatMap(({ pieces }) => pieces)));
}
