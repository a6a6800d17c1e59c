import { isRefusal, refuse, sentences, type Refusal, type Sentence } from '../../core/common/sentences';
import { pause } from '../jobs/jobs';

/** Carries a refusal out of work of many steps, to whoever began that work. */
export class Failure extends Error {
  readonly refusal: Refusal;

  constructor(why: Sentence | Refusal) {
    const refusal = isRefusal(why) ? why : refuse(why);
    super(refusal.refused);
    this.refusal = refusal;
  }
}

/** The value, unless it is a refusal, which is thrown. */
export function unlessRefused<T>(value: T | Refusal): T {
  if (isRefusal(value)) throw new Failure(value);
  return value;
}

const say = sentences({
  'not-allowed': 'The browser no longer lets Suture write to this folder. Try again, and allow it when asked.',
  'no-permission': 'Suture has no permission for the file or its folder.',
  'disk-full': 'The disk is full.',
  'read-only': 'The file or its folder is read-only, or another program holds it.',
  'changed-while-read':
    'A file changed while it was being read. If Claude Code is running in this session, quit it first.',
  cancelled: 'It was cancelled.',
  'file-gone': 'A file or its folder is no longer there.',
  failed: ({ reason }: { reason: string }) => reason,
});

/** By the name of a browser's error, or the code of Node's. */
const CODES: Record<string, Exclude<Parameters<typeof say>[0], 'failed'>> = {
  AbortError: 'cancelled',
  NotAllowedError: 'not-allowed',
  EACCES: 'no-permission',
  EPERM: 'no-permission',
  QuotaExceededError: 'disk-full',
  ENOSPC: 'disk-full',
  EDQUOT: 'disk-full',
  EFBIG: 'disk-full',
  NoModificationAllowedError: 'read-only',
  EROFS: 'read-only',
  EBUSY: 'read-only',
  NotReadableError: 'changed-while-read',
  NotFoundError: 'file-gone',
  ENOENT: 'file-gone',
};

/** Why something that was thrown stopped the work. */
export function reasonFor(error: unknown): Sentence {
  if (error instanceof Failure) return { code: error.refusal.code, data: error.refusal.data, text: error.message };
  const { name, code, message } = error as Error & { code?: string };
  const known = CODES[code ?? ''] ?? CODES[name];
  return known ? say(known) : say('failed', { reason: message });
}

/** The result of some work, or as a refusal whatever stopped it. */
export const orRefusal = <T>(work: Promise<T>): Promise<T | Refusal> =>
  work.catch((error: unknown) => refuse(reasonFor(error)));

/** Undefined if what is looked for is not there, or a file stands where a folder is expected. */
export const unlessMissing = <T>(finding: Promise<T>): Promise<T | undefined> =>
  finding.catch((error: Error & { code?: string }) =>
    /ENOENT|ENOTDIR|NotFoundError|TypeMismatchError/.test(`${error.code} ${error.name}`)
      ? undefined
      : Promise.reject(error),
  );

/** Makes a function that tries work again when it fails with one of `codes`. `wait` gives the milliseconds after an attempt. */
export function retrying(codes: readonly string[], attempts: number, wait: (attempt: number) => number) {
  return async <T>(work: () => Promise<T>): Promise<T> => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        if (attempt === attempts || !codes.includes(reasonFor(error).code)) throw error;
        await pause(wait(attempt));
      }
    }
  };
}
