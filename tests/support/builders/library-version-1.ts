// What version 1 of each stored format holds. Every later release must open these, so they are never changed.

export const SESSION =
  '{"type":"user","uuid":"a","parentUuid":null,"cwd":"/home/dev/shop","message":{"role":"user","content":"Frozen ask"}}\n' +
  '{"type":"assistant","uuid":"b","parentUuid":"a","message":{"role":"assistant","content":[{"type":"text","text":"Old reply"}]}}\n';
const SHA256 = '2c0d2e5554762143922403b65c21655ff4c224bc89e19d43d7dd4695a1adc604';
const FINGERPRINT = '5bd2cda9fb8a67265cddda5fd7cdfa73817680b5d923e20a5d640dac8b251bd0';

export const PATH = '-home-dev-shop/frozen.jsonl';
export const MODIFIED = 1_780_000_000_000;

/** By key. `folder` lacks its handle, `summaries` is a Map's entries, and the bytes of `work` are in base64. */
export const RECORDS = {
  'folder/v1/last': { isOpen: true, recent: [PATH] },
  'summaries/v1/last': [
    [
      PATH,
      {
        stamp: `244/${MODIFIED}`,
        title: 'Cached title',
        cwd: '/home/dev/shop',
        isChecked: true,
        problems: 7,
        isInterrupted: false,
      },
    ],
  ],
  'work-size/v1/frozen.jsonl': 244,
  // "Old" is replaced by "New".
  [`work/v1/244/${FINGERPRINT}`]: {
    version: 1,
    fileSize: 244,
    fingerprint: FINGERPRINT,
    savedAt: 1_798_268_400_968,
    changedLines: 1,
    isRedacted: true,
    iv: '4e4fASoS9m47i407',
    sealed:
      '3su1fsbM6wOd/c5zfFOtbU0oM9omFLjei21pzhimCM2eieAJTP8G1wzlbZDz8HvFSq4WZHgf0VKPA11WpbT6deEvf8qjfQvgQq1TK4Ex7vcT0WrR6IjbBUn+4+ta7CZD7nw+CW+KeCKi8GALgl3+EDiE8pJzvlxxT2laM8QtlUQATKbvkj8c5yZ7WRp9gt2Ta41vZS9aN/tpIPQUyqtH36oNXpw=',
  },
};

const BACKUP = '20260901T101500250Z-v1-backup-frozen.bak';
const TRASH = '20260902T101500250Z-v1-trash-deleted.bak';
const manifest = (title: string, path: string) =>
  `{"version":1,"title":"${title}","files":[{"path":"${path}","stored":"0.bak","size":244,"sha256":"${SHA256}"}]}`;

/** By path inside a project's `.suture-backups`. */
export const KEPT = {
  [`${BACKUP}/0.bak`]: SESSION,
  [`${BACKUP}/manifest.json`]: manifest('Frozen backup', 'frozen.jsonl'),
  [`${TRASH}/0.bak`]: SESSION,
  [`${TRASH}/manifest.json`]: manifest('Frozen trash', 'deleted.jsonl'),
  'audit.log':
    `{"version":1,"at":"2026-09-02T10:15:00.300Z","action":"delete","outcome":"begun","kept":"${TRASH}","files":[{"path":"deleted.jsonl","before":"${SHA256}","after":null}]}\n` +
    `{"version":1,"at":"2026-09-02T10:15:00.350Z","action":"delete","outcome":"done","kept":"${TRASH}"}\n`,
};
