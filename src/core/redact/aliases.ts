import { decodeBase64Text } from './detect/encodings';
import { findSecrets } from './detect/find-secrets';
import { withoutPercentEncoding } from './detect/decoded-view';
import { isPlausible } from './detect/plausibility';
import type { Secret } from './secret';

const REPOSITORY = /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?$/;

/** The secrets inside a decoded value: all of it, the password of `user:password`, and what the rules find in it. */
function secretsInside(decoded: string): string[] {
  const word = decoded.trim();
  const candidates = [word, /^[^:\s]+:(\S+)$/.exec(word)?.[1] ?? ''];
  return [
    ...candidates.filter((text) => text.length >= 6 && isPlausible(text, 'password', true)),
    ...findSecrets(decoded).flatMap(({ parts }) => parts.filter(({ length }) => length >= 6)),
  ];
}

/** Other texts that give a value away: what it decodes to, or a remote's owner and repository. */
export function aliasesOf({ kind, origin, parts }: Secret): string[] {
  const whole = parts.join('');
  if (origin === 'identity') return kind === 'Git remote' ? (REPOSITORY.exec(whole)?.slice(1) ?? []) : [];
  const decodings = [withoutPercentEncoding(whole).text, decodeBase64Text(whole)];
  return decodings.flatMap((decoded) => (decoded && decoded !== whole ? secretsInside(decoded) : []));
}
