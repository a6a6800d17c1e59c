import { withReplaced, type Secret } from './match/secret';
import { finderFor } from './needles';
import { inFileName } from './placeholders';

/** Gives a file's name or path with each redacted value replaced, as it was where the session refers to that file. */
export function nameRedactor(redacted: readonly Secret[]): (name: string) => string {
  const finder = finderFor(redacted);
  return (name) =>
    withReplaced(name, finder.find(name), ({ needle }) =>
      inFileName(redacted[needle.owner]!.placeholder ?? '[REDACTED]'),
    );
}
