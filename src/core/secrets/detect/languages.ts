// Sentences and labels that give a password or a key, in the major languages.
import { doubtAt, matchAt, Rank, valueAt, type Finder, type Report } from './candidate';
import { looksLikePassword } from './passwords';
import { isPlainPassword, isPlausible } from './plausibility';
import { isClearlyRandom } from './randomness';

/** Each starts with the ASCII by which the keyword scanner finds it. */
const LATIN_WORDS =
  `password|passphrase|passcode|passwd|passwort|kennwort|wachtwoord|passord|adgangskode|contraseña|contrasena|
  contrasenya|clave|senha|palavra-passe|mot de passe|mdp|parola|hasło|haslo|heslo|lozinka|geslo|
  jelszó|salasana|kata sandi|kata laluan|mat khau|lösenord|şifre|sifre|mật khẩu`.split(/\|\s*/);
const OTHER_WORDS =
  '密[码碼]|口令|パスワード|暗証番号|비밀 ?번호|패스워드|비번|암호|[Пп]арол[ьяеа]|[Κκ]ωδικός|كلمة (?:المرور|السر)|رمز(?: عبور)?|סיסמ[הא]|पासवर्ड|পাসওয়ার্ড|รหัสผ่าน|[Ll]ösenord|[Şş]ifre|[Mm]ật khẩu';
const TOKEN_WORDS =
  '[密秘私][钥鑰]|令牌|[凭憑][证證]|權杖|トークン|シークレット|秘密鍵|キー|토큰|시크릿|(?:인증|비밀|API) ?키|[Тт]окен|[Кк]люч|[Сс]екрет';

export const PASSWORD_WORD = `${LATIN_WORDS.join('|')}|${OTHER_WORDS}`;

const LATIN_LABEL = new RegExp(`(?<![a-z_.-])(?:${LATIN_WORDS.join('|')})[a-z]{0,2}(?![\\w.(-])`, 'iy');
/** A few words of the same sentence, then a word with a digit. */
const LATER_WORD =
  /(?:[ :,=–—*"'`«»„“”’]{1,6}[\p{L}\d.@-]{1,32}){0,7}?[ :,=>–—*"'`«»„“”(-]{1,6}((?=[^\s\d]{0,32}\d)[\p{L}\d][\p{L}\d!@#$%^&*_+~-]{6,62}[\p{L}\d!@#$%^&])(?=[.,;:?)*"'`«»“”]{0,4}(?:\s|$))/duy;

/** A word that looks like a password, later in a sentence that speaks of one. */
export const sentenceFinder: Finder = {
  keywords: LATIN_WORDS.map((word) => /^[ -~]*/.exec(word)![0]).filter(({ length }) => length >= 3),
  find(text, at, report) {
    const label = matchAt(LATIN_LABEL, text, at)?.[0];
    if (label) findLaterWord(text, at + label.length, report);
    return at;
  },
};

function findLaterWord(text: string, at: number, report: Report): void {
  const later = valueAt(LATER_WORD, text, at);
  if (!later) return;
  const { start, end, text: word } = later;
  // A name in code can end in a number too, so that alone is not enough.
  const isSure =
    (looksLikePassword(word) || (isClearlyRandom(word) && !/^[\da-f-]+$/.test(word))) &&
    (/[!@#$%^&*]/.test(word) ||
      /(?:(?<=^| )(?:ist|es|est|é|è|is|är|er|on|to|je|là|adalah|lautet)|:) ["'`]?$/i.test(text.slice(at, start)));
  if (isSure) report({ kind: 'Password', rank: Rank.guess, start, end });
}

const LABEL = new RegExp(`(${OTHER_WORDS})|${TOKEN_WORDS}`, 'y');
/** A few words and marks, then the first stretch of ASCII. These scripts need no space around one. */
const VALUE =
  /(?:[^!-~\n。]{0,12}(?:[:=(>"'`*|-]|\) ?:?)){0,3}[^!-~\n。]{0,12}\n?[ \t]{0,8}([\w!@#$%^&*+/=.~-]{5,256}[\w!@#$%^&*=])(?![(\w])/dy;

/** A value after a label that is not written in ASCII. */
export const otherScriptFinder: Finder = {
  keywords: [...new Set(`${OTHER_WORDS}${TOKEN_WORDS}`.match(/[^\0-\x7f]/g)), 'lö', 'mậ', 'api키', 'api 키'],
  find(text, at, report) {
    const label = matchAt(LABEL, text, at);
    if (!label) return at;
    const labelEnd = at + label[0].length;
    if (label[1]) findLaterWord(text, labelEnd, report);
    const given = valueAt(VALUE, text, labelEnd);
    if (!given) return labelEnd;
    const { start, end, text: value } = given;
    if (/\d/.test(value) && isPlausible(value, label[1] ? 'password' : 'random', false))
      report({ kind: label[1] ? 'Password' : 'Token', rank: Rank.name, start, end });
    else if (label[1] && isPlainPassword(value, 7)) report(doubtAt({ start, end }));
    return labelEnd;
  },
};
