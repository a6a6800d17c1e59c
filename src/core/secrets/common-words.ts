// A user, a host, a branch or a password can be an everyday word. That word goes only where it plays that role.
import type { Span } from '../bytes/json-spans';
import { wordSet } from '../common/collections';
import { findIdentity } from './detect/find-identity';
import { findSecrets } from './detect/find-secrets';
import { IDENTITY_LABELS, type IdentityKind } from './detect/identity-rules';
import type { Setting } from './match/copy-finder';
import type { Secret } from './match/secret';

/** Words that accounts, machines and people are often called by. */
const WORDS =
  wordSet(`admin administrator agent alpha alpine amber android apache apple application april arch archive assistant august
  author autumn backend backup baker banks base bash bastion bell best beta bill bishop black blue bond book boss bridge
  brook brown browser build builder bush cache carol case center chance chase child chip claude clay client cliff cloud
  cluster code coder codespace codex company computer console contact container cook core cross daemon dash data database dawn
  dean debian debug demo deploy deployer design desk desktop developer development docker drew earl east edge editor
  engineer example faith family fedora field file fish ford forest frank free frontend game gateway gene github gold good
  grace grant gray green grey guest hacker hall hello hill home hope host house hunter info jack jenkins june king lane laptop
  learn light linux little local long love macbook machine main manager mark mason master media miles mini mint mobile
  monitor mysql network nginx nick nobody node north notebook office operator oracle owner page park personal phone
  player postgres power price primary prod production project proxy python rain raspberry read redis reed remote research
  rice rich river robin rock rose ruby runner rust sandbox school server service shell short smart snow south space
  spring staff stage staging star stone storage strong student studio summer support swift sync system teacher team temp
  test tester testing tools tower ubuntu unknown user vagrant vscode wall ward wells west white will windows winter wolf wood
  work worker workspace workstation young`);

export const isEverydayWord = (word: string): boolean => word.length <= 3 || WORDS.has(word.toLowerCase());

/** Branches are called after what they are for, so any plain word or version number is taken to be common. */
export const isCommonName = (kind: string, name: string): boolean =>
  isEverydayWord(name) || (kind === IDENTITY_LABELS['git-branch'] && /^(?:[a-z]{1,14}|v?[\d.x]{1,8})$/i.test(name));

/** A value that says who or where. */
export function nameOf(kind: IdentityKind, value: string, isDoubtful?: boolean): Secret {
  const label = IDENTITY_LABELS[kind];
  return {
    kind: label,
    value,
    parts: [value],
    origin: 'identity',
    isCommonWord: isCommonName(label, value),
    isDoubtful,
  };
}

/** A weak password plays its role where the rules find a secret, and as all that a tool printed or wrote. */
export function standsAsPassword(text: string, { start, end }: Span, setting: Setting | undefined): boolean {
  const field = setting?.field;
  const isAlone =
    /^(?: *1[→\t])?$/.test(text.slice(0, Math.min(start, 16))) &&
    text.length - end <= 2 &&
    text.slice(end).trim() === '';
  if (isAlone && (setting?.isOutput || field === 'content')) return true;
  return findSecrets(text, field).some((found) => found.start === start && found.end === end);
}

const NEARBY = 100;

/** What shows that a word plays a role, beside the rules that find such names. `\0` stands for the word. */
const ROLES: Record<string, { field: RegExp; around: RegExp }> = {
  [IDENTITY_LABELS['git-branch']]: {
    field: /branch|^(?:base|head)?_?ref(?:name)?$|^(?:base|head)$/i,
    around: new RegExp(
      [
        String.raw`\bgit (?:checkout|switch|merge|rebase|branch|log|diff|show|reset|rev-parse|(?:push|pull|fetch)(?: -\S+)* \S+)(?: -\S+)* (?:\S*(?:\.\.|:))?\0(?![/-]|\.\w)`,
        String.raw`--(?:base|head|branch|onto)[ =]\0`,
        String.raw`(?:[Bb]ranch(?: \([^)\n]*\))?(?:\\?")?[:=] ?\\?["']?|[Bb]ranch (?:called |named )?["'\x60*]+|\b(?:[Oo]n|to|from|into) branch |[Bb]ranch (?:called|named) )\0`,
        String.raw`["'\x60*]\0["'\x60*]+ branch|' into \0|\bupstream/\0|\0\.{2,3}(?:origin/|HEAD)`,
        String.raw`(?:^|\n)(?:\* \0(?:\n|$| +[\da-f]{7})|## \0(?:\.{3})|\[\0 (?:\(root-commit\) )?[\da-f]{7})`,
        String.raw`(?:[\da-f]{7}|branch\]?|HEAD) +(?:\0 +-> |(?:\S+ +)?-> \0)`,
      ].join('|'),
    ),
  },
  [IDENTITY_LABELS['user-name']]: {
    field: /^(?:user_?(?:name)?|owner|login|author)$/i,
    around: /[-dl](?:[r-][w-][xsStT-]){3}[@+.]? +\d+ +(?:\S+ +)?\0 |[ug]id=\d+\(\0\)|(?:^|\s)~\0\/|\bssh \0@/,
  },
  [IDENTITY_LABELS.handle]: {
    field: /^(?:owner|login|author)$/i,
    around: /(?:^|[\s(])@\0|(?:^|[\s'"`(])\0\/[\w.-]+(?:[\s#]|$)/,
  },
  [IDENTITY_LABELS.host]: { field: /^host(?:name)?$/i, around: /\b(?:ssh|ping) \0|:\/\/\0[:/]|\w@\0/ },
};

export function standsAsName(kind: string, text: string, { start, end }: Span, setting: Setting | undefined): boolean {
  const from = Math.max(0, start - NEARBY);
  const before = text.slice(from, start);
  const after = text.slice(end, end + NEARBY);
  const role = ROLES[kind];
  // A prompt of one word is prose, but that word alone is how `whoami` and `git branch --show-current` answer.
  if (setting && (before + after).trim() === '') return setting.isOutput || !!role?.field.test(setting.field);
  const isHere = (match: Span): boolean => from + match.start === start && from + match.end === end;
  return !!role?.around.test(`${before}\0${after}`) || findIdentity(text.slice(from, end + NEARBY)).some(isHere);
}
