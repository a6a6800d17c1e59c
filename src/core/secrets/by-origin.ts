// Values that are known by where they came from: a file, a command, a form's field or the answer to a question.
import type { Job } from '../common/job';
import { isObject, stringOf, valuesIn, type JsonObject } from '../common/json';
import type { Call } from '../conversation/calls';
import { DEFAULT_VIEW, type Conversation } from '../conversation/conversation';
import { MAIN } from '../conversation/places';
import type { Passage } from '../conversation/search';
import { isEverydayWord, nameOf } from './common-words';
import { isTelling } from './detect/find-identity';
import type { IdentityKind } from './detect/identity-rules';
import { PASSWORD_WORD } from './detect/languages';
import { couldBePassword, saysSomethingElse, WEAK_PASSWORD } from './detect/passwords';
import { isPhrase } from './detect/phrases';
import { isLiteralText, isPlainPassword, isPlausible } from './detect/plausibility';
import { isClearlyRandom, isUuid } from './detect/randomness';
import {
  changedInSecretFiles,
  isSecretFile,
  mentionsSecret,
  printsSecret,
  valuesHeldIn,
  writtenToSecretFiles,
  type Held,
} from './detect/secret-sources';
import type { Secret } from './match/secret';

const LONGEST = 300;

function secretsOf(kind: string, held: readonly Held[]): Secret[] {
  return held.map(({ value, isDoubtful }) => {
    const isCommonWord = isEverydayWord(value);
    return {
      kind: isCommonWord ? WEAK_PASSWORD : kind,
      value,
      parts: [value],
      origin: 'scan',
      isCommonWord,
      isDoubtful,
    };
  });
}

const PASSWORD = new RegExp(
  String.raw`${PASSWORD_WORD}|[_#-](?:pass|pwd?)\b|\b(?:PIN|OTP|(?:2FA|MFA|verification) code)\b`,
  'i',
);
const TOKEN = /secret|token|credential|(?:api|access|master|private|license|[_.-]) ?key/i;
const ASKS_FOR_IT =
  /\b(?:what(?:['’]s| is| was)?(?: (?:the|your|its)(?: \S+){0,3})? (?:\w*pass\w*|pin|\w*token|\w*secret|\w*key)|enter|provide|paste|type|send|give|tell|share|need|wie|gib|cuál|quel|qual)\b|\bwhich pass|^\W*(?:\w+ )?pass\w+\?$|:\s*$|[^\0-\u024f\u2000-\u2bff]/i;
const REPLIES =
  /^(?:continue|proceed|thanks|please|cancel|whatever|nevermind|neither|either|exactly|perfect|later|again|retry|done|okay|sure|skip|stop|wait|nope|yeah|both)\W*$/i;

/** What someone gave where `label` speaks of a secret. Plain words count only where the secret itself is asked for. */
function givenFor(label: string, given: string, isAsked: boolean): Secret[] {
  const isPassword = PASSWORD.test(label);
  if (given.length > LONGEST || (!isPassword && !TOKEN.test(label))) return [];
  const kind = isPassword ? 'Password' : 'Token';
  const text = given.trim().replace(/^(["'`])(.*)\1$/, '$2');
  if (isPlausible(text, isPassword ? 'password' : 'token', isAsked))
    return secretsOf(kind, [{ value: text, isDoubtful: false }]);
  if (!isAsked) return [];
  const words = text.split(/\s+/).map((word) => word.replace(/^["'`(]+|["'`).,]+$/g, ''));
  const held = words.filter(couldBePassword).map((value) => ({ value, isDoubtful: words.length > 6 }));
  const rest = text.replace(/^(?:it'?s|it is|use|try) |,? (?:please|thanks)\W*$/gi, '');
  const isWord = /^\S{4,}$/.test(rest) && isLiteralText(rest) && !saysSomethingElse(rest) && !REPLIES.test(rest);
  if (held.length === 0 && isPassword && (isWord || (isPhrase(rest) && words.length >= 3)))
    held.push({ value: rest, isDoubtful: !isPlainPassword(rest) });
  return secretsOf(kind, held);
}

/** The last question about a secret, or else the end of the text. */
function questionIn(text: string): string {
  const end = text.trimEnd().slice(-LONGEST);
  return end.match(/[^.!?\n]*[?？]/g)?.findLast((question) => PASSWORD.test(question) || TOKEN.test(question)) ?? end;
}

function replied(question: () => string, reply: string): Secret[] {
  if (reply === '' || reply.length > LONGEST) return [];
  const asked = questionIn(question());
  return givenFor(asked, reply, ASKS_FOR_IT.test(asked));
}

/** The replies on every branch, since one that was left is still in the file. */
function repliesIn(conversation: Conversation): Secret[] {
  const rows = conversation.thread(MAIN).rows(DEFAULT_VIEW);
  const textOf = (index: number, limit: number): string => {
    const { body } = rows.describe(index, { limit, isJudged: false });
    return body.kind === 'prompt' || body.kind === 'answer' ? body.text.text : '';
  };
  const found = [...(conversation.leftReplies?.() ?? [])].flatMap(({ answer, prompt }) => replied(answer, prompt));
  let answer: number | undefined;
  for (let index = 0; index < rows.length; index++) {
    const { kind } = rows.head(index);
    if (kind === 'answer') answer = index;
    if (kind !== 'prompt' || answer === undefined) continue;
    found.push(...replied(() => textOf(answer!, Infinity), textOf(index, LONGEST + 1)));
    answer = undefined;
  }
  return found;
}

const LABELS = ['element', 'name', 'label', 'selector', 'placeholder', 'key'];

/** What a tool typed into a form's field, or set under a name. */
function typedInto(input: JsonObject): Secret[] {
  return [input, ...(Array.isArray(input.fields) ? input.fields : [])].filter(isObject).flatMap((field) => {
    const text = stringOf(field.text ?? field.value);
    return text ? givenFor(LABELS.map((label) => stringOf(field[label]) ?? '').join(' '), text, true) : [];
  });
}

const ANSWERED = /"([^"\n]{1,300})"="([^"\n]{1,300})"/g;

/** What the user wrote in answer to a tool's questions, where it was none of the options. */
function answeredIn(call: Call, input: JsonObject): Secret[] {
  if (!input.questions) return [];
  const options = new Set(valuesIn(input).map(([text]) => text));
  return [...call.ending().output.matchAll(ANSWERED)].flatMap(([, question, answer]) =>
    options.has(answer!) ? [] : replied(() => question!, answer!),
  );
}

function inFile(call: Call, input: JsonObject): Secret[] {
  const path = stringOf(input.file_path ?? input.path);
  if (path === undefined || input.pattern !== undefined || !isSecretFile(path)) return [];
  const textsIn = (holder: JsonObject): string[] =>
    valuesIn(holder).flatMap(([text, field]) => (/^(?:content|old_string|new_string)$/.test(field) ? text : []));
  const written = textsIn(input);
  const { output, display, outcome } = call.ending();
  const contents = written.length > 0 || outcome !== 'done' ? written : [output, ...textsIn(display)];
  return secretsOf(
    'Content of a secret file',
    contents.flatMap((content) => valuesHeldIn(content, path)),
  );
}

const SETS_UP = /^(?:(?:cd|source|export|set|\.) [^&;\n]+(?:&&|;|\n) ?)+/;

function printedBy(call: Call, command: string): Held[] {
  const prints = printsSecret(command);
  if (!prints && !mentionsSecret(command)) return [];
  // A query's output repeats its columns' names.
  const held = valuesHeldIn(call.ending().output, command).filter(({ value }) => !command.includes(` ${value} `));
  const programs = command.replace(SETS_UP, '').replace(/"[^"]*"|'[^']*'/g, '');
  // Where other programs ran too, a plain word or a commit is more likely theirs.
  if (prints && !/[;\n]|&&/.test(programs.replace(/(?:;|&&) ?echo\s*$/, ''))) return held;
  return held
    .filter(
      ({ value }) =>
        (couldBePassword(value) || (prints && isClearlyRandom(value))) &&
        (isUuid(value) || !/(?:^|-)(?:[\da-f]{7,12}|[\da-f]{40})$/.test(value)),
    )
    .map(({ value, isDoubtful }) => ({ value, isDoubtful: isDoubtful || !prints }));
}

function inCommand(call: Call, command: string): Secret[] {
  const changed = /\b(?:diff|show|log)\b/.test(command) ? changedInSecretFiles(call.ending().output) : [];
  const written = [...writtenToSecretFiles(command), ...changed].flatMap((content) => valuesHeldIn(content, command));
  return [...secretsOf('Content of a secret file', written), ...secretsOf('Printed secret', printedBy(call, command))];
}

/** Commands that print who or where, and the part of each line of their output that says so. */
const PRINTS_IDENTITY: [kind: IdentityKind, command: RegExp, line: RegExp][] = [
  ['user-name', /^(?:whoami|id -un|logname|echo "?\$USER"?)$/, /^(?:[\w-]+\\)?([\w.-]+)$/],
  ['host', /^(?:hostname(?: -[fs])?|uname -n|scutil --get \w+)$/, /^([\w.’' -]+)$/],
  [
    'real-name',
    /^git config (?:--\w+ )*user\.name$|^git shortlog -\w*s|^git log .*(?:format|pretty)[=:"']+%a[nN]["']?(?: [-|]|$)/,
    /^(?:\d+\t)?([\p{L}\d .'’-]{3,60})(?: <.*)?$/u,
  ],
  ['handle', /^gh (?:api .*\.login['"]?$|org list)/, /^([\w-]+)$/],
  ['handle', /^gh (?:repo (?:list|view)|search (?:repos|prs|issues))/, /^(?:name:\s+)?([\w-]+)\/[\w.-]+(?:\s|$)/],
  ['machine-id', /machine-id$|product_uuid$|csproduct get uuid$/i, /^([\da-f-]{32,36})$/i],
];

function identityPrinted(call: Call, command: string): Secret[] {
  const last = command.replace(SETS_UP, '').trim();
  const [kind, , pattern] = PRINTS_IDENTITY.find(([, prints]) => prints.test(last)) ?? [];
  const ending = kind && call.ending();
  if (!kind || ending?.outcome !== 'done') return [];
  return ending.output.split('\n').flatMap((line): Secret[] => {
    const value = pattern!.exec(line.trim())?.[1];
    return value !== undefined && isTelling(kind, value) ? [nameOf(kind, value)] : [];
  });
}

const GETS_SECRET = /(?:get|read|show|generate)_?(?:secret|password|token)(?:_value)?$/i;

/** All that the rules above could take from a prompt or an output, whatever question or call came before it. */
export function byWorstOrigin({ text, kind, isOutput }: Pick<Passage, 'text' | 'kind' | 'isOutput'>): Secret[] {
  const asReply = (reply: string): Secret[] => replied(() => 'What is the password?', reply);
  if (!isOutput) return kind === 'prompts' ? asReply(text) : [];
  const contents = [text, ...(text.match(/(?<=^[+-])\S.*/gm) ?? [])];
  const held = [...contents.flatMap((content) => valuesHeldIn(content, '')), ...valuesHeldIn(text, 'recovery codes')];
  return [
    ...secretsOf('Printed secret', held),
    ...[...text.matchAll(ANSWERED)].flatMap(([, , reply]) => asReply(reply!)),
  ];
}

/** Every value that its origin gives away, sure or doubtful, secret or name. */
export function* foundByOrigin(conversation: Conversation): Job<Secret[]> {
  const found: Secret[] = [];
  const calls = yield* conversation.calls();
  for (const [index, call] of calls.entries()) {
    const { input } = call.request();
    const command = stringOf(input.command);
    if (command !== undefined) found.push(...inCommand(call, command), ...identityPrinted(call, command));
    found.push(...inFile(call, input), ...typedInto(input), ...answeredIn(call, input));
    if (GETS_SECRET.test(call.name)) found.push(...secretsOf('Printed secret', valuesHeldIn(call.ending().output, '')));
    if (index % 64 === 0) yield 1;
  }
  // A copy, because a slice would keep its whole line alive.
  return structuredClone([...found, ...repliesIn(conversation)]);
}
