import { download } from '../../browser/download';
import { FORGOTTEN, someOf, unreadIn, unredactedIn } from '../../core/secrets/verdict';
import { dismiss, engine, notify, showTab } from '../state/app';

export const TONES = { clean: 'good', found: 'bad', 'could-not-tell': 'warn' };

const TOPIC = 'unredacted';

/** Gives the verdict on something that has just left the open session. A clean one is news only after a redaction. */
export async function warnOfSecrets(content: Blob, what: string, name?: string): Promise<void> {
  const check = await engine().checkContent(content, name);
  const warn = (text: string): void =>
    notify(text, { topic: TOPIC, tone: 'warn', actions: [{ label: 'Show Secrets', run: () => showTab('Secrets') }] });
  const places = name && check.found.length > 0 ? `, in ${someOf(check.found.map(({ file }) => file))}` : '';
  if (check.answer === 'found') warn(`${what} holds ${unredactedIn(check)}${places}.`);
  else if (check.unread.length > 0) warn(`${what} holds ${unreadIn(check)} that the check for secrets could not read.`);
  else if (check.answer === 'could-not-tell') warn(FORGOTTEN);
  else if (check.redacted > 0) notify(`${what} holds no secret that the check can find.`, { topic: TOPIC });
  else dismiss(TOPIC);
}

export async function downloadAndWarn(content: Blob, name: string): Promise<void> {
  download(content, name);
  await warnOfSecrets(content, 'That download', name);
}
