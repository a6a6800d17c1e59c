import type { SealedWork } from '../engine/unsaved-work';
import { shelf } from './storage';

const kept = shelf<SealedWork>('work/v1/');
const keyOf = (fileSize: number, fingerprint: string): string => `${fileSize}/${fingerprint}`;

export const keepWork = (work: SealedWork): Promise<void> => kept.set(keyOf(work.fileSize, work.fingerprint), work);
export const dropWork = ({ fileSize, fingerprint }: SealedWork): Promise<void> =>
  kept.delete(keyOf(fileSize, fingerprint));

/** The work that was kept for a file. The file is hashed only if some work is for one of its size. */
export async function findWork(fileSize: number, fingerprint: () => Promise<string>): Promise<SealedWork | undefined> {
  const isCandidate = (await kept.keys()).some((key) => key.startsWith(`${fileSize}/`));
  return isCandidate ? kept.get(keyOf(fileSize, await fingerprint())) : undefined;
}
