// Files whose name says that they hold a secret, commands that print one, and the values in what they give.
import { matchesIn, textsOf } from './candidate';
import { couldBePassword, saysSomethingElse } from './passwords';
import { couldBePhrase, isPhrase, mayBeChosen, walletPhrasesIn } from './phrases';
import { isLiteralText, isPlausible } from './plausibility';
import { isUuid, looksRandom } from './randomness';
import { classifyName, snakeCase } from './secret-names';

const NO_SECRET_FILE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|h|cc|cpp|cs|php|sh|ps1|sql|tf|vue|svelte|html|s?css|(?<!passwords\.)mdx?|rst|pub|crt|cer|csr|lock|log|example|sample|template|dist|png|svg|gitignore|gitkeep)$|^\/etc\/passwd$|public|polic(?:y|ies)|rules|readme|[._-]pub[._-]|(?:authorized|known)_/i;
const SECRET_FOLDER =
  /(?:^|\/)(?:\.?secrets?|\.password-store|\.?credentials|\.keys|serviceaccount)\/[^/]+$|\/run\/secrets\/|solana\/id\.json$|\.ssh\/id_\w+$/i;
const SECRET_FILE_WORD =
  /(?:^|_)(?:secrets?|[a-z]*pass(?:words?|wd|phrase)?|pwd?|[a-z]*token|(?:api|priv|private|master|secret|auth|access|license)?key|keyfile|keypair|creds?|credentials?|(?:recovery|backup)_?(?:codes?|keys?)|codes_txt|2fa|seed|mnemonic|wallet|psk|pin|erlang_cookie)(?:_|$)/;

export function isSecretFile(given: string): boolean {
  const path = given.replaceAll('\\', '/');
  const name = snakeCase(path.slice(path.lastIndexOf('/') + 1));
  return (
    !NO_SECRET_FILE.test(path) &&
    (SECRET_FOLDER.test(path) || (SECRET_FILE_WORD.test(name) && !/(?:by|com|first_|second_)pass/.test(name)))
  );
}

const PRINTS_SECRET = new RegExp(
  [
    String.raw`(?:^|[;&|(] ?)(?:go)?pass (?:show|generate|otp|-c|[\w.@-]+/)`,
    String.raw`\b(?:op (?:read|item get)|r?bw (?:get|generate|unlock)|lpass show|keyring get|secret-tool lookup|keepassxc-cli show)\b`,
    String.raw`(?:^\$env:|(?:log|print)\((?:process\.env|os\.environ|os\.getenv)\W{1,3})\w*(?:PASS(?:WORD)?|SECRET|TOKEN|KEY)\b`,
    String.raw`\b(?:select|SELECT) (?:[\w.]+, ?){0,8}password (?:from|FROM)\b`,
    String.raw`\bsecurity find-\w+-password|\bGet-(?:Az(?:ure)?KeyVault)?Secret\b|\bsystemd-creds (?:cat|decrypt)`,
    String.raw`\b(?:vault|bao) (?:kv get|read|print token|token create|operator init)|\b(?:doppler|infisical) secrets get|\bchamber read`,
    String.raw`get-secret-value|get-random-password|get-login-password|generate-db-auth-token|get-parameters?\b.*--with-decryption`,
    String.raw`secrets versions access|print-(?:access|identity)-token|keyvault secret show|get-access-token|\bauth[ :]token\b|\btokens? create\b`,
    String.raw`\b(?:kubectl|oc)\b.* (?:get secrets?\b.*(?:jsonpath|template|jq)|create token|whoami -t)`,
    String.raw`\bsops\b.* (?:-d|--decrypt)|\b(?:gpg2?|age)\b.* (?:-d|--decrypt)\b|ansible-vault view|credentials:show`,
    String.raw`\bopenssl (?:rand|passwd)|\b(?:pwgen|apg|mkpasswd|makepasswd|diceware|xkcdpass)\b|\bwg gen(?:key|psk)|/dev/u?random`,
    String.raw`secrets\.(?:token_|choice)|randomBytes\(|os\.urandom|random_bytes\(|SecureRandom\.|get_random_secret_key|generate_key\(`,
    String.raw`\b(?:rails|rake|auth) secret\b|phx\.gen\.secret|key:generate`,
  ].join('|'),
);
/** Programs that print what they are asked for, which is a secret if its name says so. */
const PRINTS_WHAT_IS_NAMED =
  /(?:^|[;&|(\n]\s*|\b(?:sudo|exec|ssh|run)\b[^|;&]* ["']?)(?:printenv|echo|printf|cat|head|tail|type|Get-Content|Write-(?:Host|Output)|e?grep|rg|awk|sed|jq|yq|base64|dotenv|(?:terraform|tofu|pulumi)(?: stack)? output|[\w-]+ (?:config(?:ure)?|env|secrets?)[ :]get|git config|redis-cli|nmcli)\b([^\n;&]*)/g;
const COUNTS_OR_HASHES =
  /\b(?:wc|sha\d*sum|md5(?:sum)?|e?grep -\w*[clq]|rg -\w*[cl]|fingerprint|pubkey|\w*Arn|\w*Id)\b|\$\{#/;

const namesSecret = (words: string): boolean =>
  (words.match(/[\w./\\~-]{2,200}/g) ?? []).some((word) => {
    const expectation = classifyName(word)?.expectation;
    const isFile = /[/\\]|\.[a-z]{2,4}$|^\.\w+_/.test(word) && isSecretFile(word);
    return isFile || (expectation !== undefined && (expectation !== 'random' || /_key$/i.test(word)));
  });

/** Whether a command is there to print a secret, or to make one. */
export function printsSecret(command: string): boolean {
  if (command.length > 2000) return false;
  if (PRINTS_SECRET.test(command) || (/\buuidgen\b/.test(command) && namesSecret(command))) return true;
  if (isSecretFile(/\btee (\S+)$/.exec(command)?.[1] ?? '')) return true;
  if (COUNTS_OR_HASHES.test(command)) return false;
  return matchesIn(PRINTS_WHAT_IS_NAMED, command).some(([whole, given]) =>
    // Words that `echo` only repeats name nothing.
    namesSecret(/\b(?:echo|printf) /.test(whole) ? (given!.match(/[$%][{\w:]+/g) ?? []).join(' ') : given!),
  );
}

/** Whether a command speaks of a secret at all. */
export const mentionsSecret = (command: string): boolean => command.length <= 2000 && namesSecret(command);

const REDIRECTED =
  /\b(?:echo|printf)(?: -\w{1,2})?(?: ["']%s(?:\\n)?["'])? (?:"([^"\n]{1,300})"|'([^'\n]{1,300})'|([^\s"'|>]{1,300})) ?(?:>>?|\| ?(?:sudo )?tee(?: -a)?) ?["']?([^\s"';&|]{1,300})/g;
const HERE_DOCUMENT = /^([^\n]{0,300})<<-? ?["']?(\w{1,32})["']?([^\n]{0,300})\n([^]{1,4000}?)\n\s*\2$/gm;

/** What a command writes into files whose names say that they hold a secret. */
export function writtenToSecretFiles(command: string): string[] {
  const echoed = matchesIn(REDIRECTED, command).flatMap(([, double, single, bare, path]) =>
    isSecretFile(path!) ? [(double ?? single ?? bare!).replace(/\\n$/, '')] : [],
  );
  const documents = matchesIn(HERE_DOCUMENT, command.includes('<<') ? command : '').flatMap(
    ([, before, , after, body]) =>
      isSecretFile(/(?:>|\btee) ?["']?([^\s"']+)/.exec(before! + after!)?.[1] ?? '') ? [body!] : [],
  );
  return [...echoed, ...documents];
}

/** Each line that a diff takes out of such a file, or puts into it. */
export const changedInSecretFiles = (diff: string): string[] =>
  (diff.includes('\n+++ ') ? diff.split(/^(?=--- \S)/m) : []).flatMap((part) => {
    const paths = /^--- (\S+).*\n\+\+\+ (\S+)/.exec(part)?.slice(1) ?? [];
    return paths.some(isSecretFile) ? (part.match(/(?<=^[+-])(?!--|\+\+).+/gm) ?? []) : [];
  });

export interface Held {
  value: string;
  isDoubtful: boolean;
}

const LINE_NUMBER = /^ {0,8}\d{1,7}[→\t]/;
const LONGEST_CONTENT = 20_000;
const STATUS =
  /^(?:ok|done|saved|success|set|unset|found|exists|present|created|updated|copied|running|ready|active|enabled|disabled|usage)\W*$|:$|^[-=#*]{3}/i;
const CODES =
  /(?<![\w.:/-])(?:(?:\d{4} )+\d{4}|(?=[a-z-]{0,20}\d)[a-z\d]{4,16}(?:-[a-z\d]{4,8}){0,7}|[a-z]{4,6}(?:-[a-z]{4,6}){1,7}(?=\s*$))(?![\w:/-])/gi;
const BYTES = /\[\s*(?:\d{1,3},\s*){31,63}\d{1,3}\s*\]/;
const SETTING = /^(?:export )?["']?[\w./ -]{1,64}?["']?(?: ?= ?|: +| {2,}|\t)["']?(.+?)["']?,?$/;

const LAST_FIELD = /(?:"([^"]{6,128})"|(?:\w[:|,] ?|\t|\* )([^\s:|,"]{6,128}))(?: \*)?$/;
const MOST_LOGINS = 20;

function judgeLine(line: string, isAlone: boolean, isFirst: boolean): Held | undefined {
  if (STATUS.test(line) || line.includes('REDACTED')) return undefined;
  const word = line.replace(/^"(.*)",?$/, '$1');
  if (/^[^\s=]+={0,2}$/.test(word) || (/^\S+$/.test(word) && !/^[A-Za-z_]{3,}\d?=/.test(word))) {
    if (/^[^:]+:\d+[:-]|^[\w./-]+\.[a-z]{1,4}:/.test(word)) return undefined;
    if (couldBePassword(word) || (isPlausible(word, 'password', true) && looksRandom(word)))
      return { value: word, isDoubtful: !isAlone && /^[\da-f]{7,12}$|^[\da-f]{40}$/.test(word) };
    const isText = word.length >= 4 && /[\p{L}\d]{2}/u.test(word) && isLiteralText(word) && !saysSomethingElse(word);
    return isText && isFirst ? { value: word, isDoubtful: !isAlone || /^\d{1,5}$/.test(word) } : undefined;
  }
  if (isFirst && couldBePhrase(word))
    return isPhrase(word) || isAlone ? { value: word, isDoubtful: !isPhrase(word) } : undefined;
  const value = SETTING.exec(line)?.[1];
  return value && (couldBePassword(value) || isUuid(value)) ? { value, isDoubtful: true } : undefined;
}

/** The secrets in a text that is known to give one: the content of such a file, or the output of such a command. */
export function valuesHeldIn(content: string, source: string): Held[] {
  if (content.length > LONGEST_CONTENT || content.includes('-----BEGIN')) return [];
  const lines = content
    .replace(/<system-reminder>[^]*|\x1b\[[\d;]*m/g, '')
    .split('\n')
    .map((line) => line.replace(LINE_NUMBER, '').trim())
    .filter((line) => line !== '' && !line.startsWith('# '));
  const text = lines.join('\n');
  const whole = [...(BYTES.exec(text) ?? []), ...textsOf(text, walletPhrasesIn(text))];
  if (/(?:recovery|backup).?codes|2fa/i.test(source + lines[0]))
    whole.push(...lines.flatMap((line) => line.match(CODES) ?? []).filter(({ length }) => length >= 6));
  if (whole.length > 0) return whole.map((value) => ({ value, isDoubtful: false }));
  // A generator can print several on a line.
  const items = lines.flatMap((line) => (line.split(/ +/).every(couldBePassword) ? line.split(/ +/) : [line]));
  return items.flatMap((line, index): Held[] => {
    const judged = judgeLine(line, items.length === 1, index === 0);
    // In a list of logins, the password is the last field.
    const [, quoted, value = quoted ?? ''] = LAST_FIELD.exec(line) ?? [];
    if (judged) return [judged];
    return items.length <= MOST_LOGINS && mayBeChosen(value) ? [{ value, isDoubtful: true }] : [];
  });
}
