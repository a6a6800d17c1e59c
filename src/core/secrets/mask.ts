// Hides secrets in what is only shown, such as a title or the excerpt of a search.
import type { Job } from '../common/job';
import type { Files } from '../document/files';
import { findSecrets } from './detect/find-secrets';
import { nameRedactor } from './file-names';
import { MASK, withReplaced } from './match/secret';
import { secretsIn } from './scan';

/** A text without the secrets that it shows by itself. Where its session is at hand, use `maskerFor`. */
export const masked = (text: string): string => withReplaced(text, findSecrets(text), () => MASK);

/** Masks all that `scan` finds in a session, because an excerpt may lack the words that give a secret away. */
export function* maskerFor(files: Files): Job<(text: string) => string> {
  const secrets = yield* secretsIn(files);
  const withoutKnown = nameRedactor(secrets.map((secret) => ({ ...secret, placeholder: MASK })));
  return (text) => masked(withoutKnown(text));
}
