import type { Notice } from '../app/notices';

export const slimOffer = (_file: File, _open: (slimmed: File) => unknown): Notice['actions'] => [];
