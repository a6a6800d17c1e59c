import { matchAt, matchesIn, type Span } from './candidate';
import { IDENTITY_RULES, type IdentityKind } from './identity-rules';
import { KeywordScanner } from './keyword-scanner';
import { isWellKnownHandle, isWellKnownHost } from './well-known';

interface IdentityMatch extends Span {
  kind: IdentityKind;
  isDoubtful?: boolean;
}

const FIELD_KINDS = new Map<string | undefined, IdentityKind>([
  ['gitBranch', 'git-branch'],
  ['worktreeBranch', 'git-branch'],
  ['originalBranch', 'git-branch'],
  ['prRepository', 'git-remote'],
  ['hostname', 'host'],
  ['userEmail', 'email'],
]);

/** Names that say nothing about anyone. */
const COMMON: Record<IdentityKind, RegExp> = {
  'user-name':
    /^(?:shared|public|default|all|users?|username|you|yourname|me|name|root|nobody|www-data|linuxbrew|\.+|.)$|\.(?:[jt]sx?|html|css|vue|md|json|png)$/i,
  'real-name':
    /^(?:claude|codex|copilot|cursor|github|gitlab|dependabot|renovate|your|test|unknown|root|name|none|null|true|false|string)\b|\bbot$|^(?:john|jane) doe$|^.$/i,
  email: /^(?:git|no-?reply)@|@example\.(?:com|org|net)$|\.(?:png|jpe?g|svg|webp|[jt]sx?|json|service)$/i,
  host: /^(?:localhost|host|hostname|(?:host|gateway)\.docker\.internal)$|(?:^|\.)(?:env|settings|config|this|self|threading|claude|storage|compose|options|java|jdk|kotlin)\.[a-z]+$/i,
  'ip-address':
    /^(?:127\.|0\.|255\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:|8\.8\.[84]\.[84]$|1\.1\.1\.1$)|\.0\.0\.0$/i,
  handle: /^(?:true|false|null|string|admin|root|sign-?in|log-?in)$/i,
  phone: /^\D*(?:\d\D*){0,7}$|^\d{4}-\d\d-\d\d|^\+\d+ \d+ \d$/,
  payment: /^(\d)\1+$/,
  'machine-id': /^(?:[0f]{2}[:-]?)+$/i,
  'git-remote': /^$/,
  'git-branch': /^(?:main|master|HEAD)$/,
};

const EVERYWHERE = IDENTITY_RULES.filter(({ keywords }) => keywords.length === 0);
let scanner: KeywordScanner | undefined;

/** Finds what tells who ran a session, and where. Only a handle can lie inside another match, such as a remote. */
export function findIdentity(text: string, field?: string): IdentityMatch[] {
  const fieldKind = FIELD_KINDS.get(field);
  if (fieldKind)
    return text !== '' && isTelling(fieldKind, text) ? [{ kind: fieldKind, start: 0, end: text.length }] : [];

  const matches: IdentityMatch[] = [];
  function take({ kind, isDoubtful, keywords }: (typeof IDENTITY_RULES)[number], match: RegExpMatchArray | null): void {
    const groups = match?.indices?.slice(1).filter((group) => group !== undefined);
    if (!groups?.length) return;
    const start = groups[0]![0];
    const end = groups.at(-1)![1];
    const value = text.slice(start, end);
    // A number that no word labels must prove itself by its check digits.
    if (kind === 'payment' && keywords.length === 0 && !hasCheckDigits(value)) return;
    if (isTelling(kind, value)) matches.push({ kind, start, end, isDoubtful });
  }
  scanner ??= new KeywordScanner(IDENTITY_RULES.map((rule) => rule.keywords));
  scanner.scan(text, (index, at) => take(IDENTITY_RULES[index]!, matchAt(IDENTITY_RULES[index]!.pattern, text, at)));
  if (/\d\d/.test(text))
    for (const rule of EVERYWHERE) for (const match of matchesIn(rule.pattern, text)) take(rule, match);

  let reached = 0;
  return matches
    .sort((a, b) => a.start - b.start || b.end - a.end || Number(!!a.isDoubtful) - Number(!!b.isDoubtful))
    .filter(({ kind, start, end }) => {
      if (start < reached) return kind === 'handle';
      reached = end;
      return true;
    });
}

export function isTelling(kind: IdentityKind, value: string): boolean {
  if (kind === 'handle' ? isWellKnownHandle(value) : kind === 'host' && isWellKnownHost(value)) return false;
  return !value.includes('REDACTED') && !COMMON[kind].test(value);
}

/** Luhn's sum for a card, and the remainder by 97 for an IBAN. */
function hasCheckDigits(number: string): boolean {
  const characters = number.match(/\w/g)!;
  if (/^[A-Z]/.test(number)) {
    const digits = [...characters.slice(4), ...characters.slice(0, 4)].map((character) => parseInt(character, 36));
    return characters.length >= 15 && BigInt(digits.join('')) % 97n === 1n;
  }
  const doubled = characters.toReversed().map((digit, index) => Number(digit) * (1 + (index % 2)));
  return doubled.reduce((sum, digit) => sum + (digit > 9 ? digit - 9 : digit), 0) % 10 === 0;
}
