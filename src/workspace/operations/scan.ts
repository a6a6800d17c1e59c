import type { Profile } from '../../core/secrets/profile';
import { scanFiles, type WithValues } from '../bulk/scan';
import { unlessRefused } from '../files/failure';
import { readFiles } from '../files/session-files';
import type { Task } from '../library/helpers';

export const scanTask: Task<Profile, WithValues> = {
  name: 'scan',
  worth: 15e6,
  width: 1,
  async run({ source, sides, unread }, profile) {
    const read = unlessRefused(await readFiles(source, sides));
    return scanFiles(read.files, [...read.unread, ...unread], profile);
  },
};
