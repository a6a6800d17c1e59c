import { session, toLines } from '../../../support/builders/session';
import { checkRule, talk } from '../check-rule';

const { records } = session().turn('u1.', 'a1.').pointer().turn('u2.', 'a2.');
const differing = toLines(records) + toLines(records.slice(-1)).replace('a2.', 'again.');

checkRule('repeated-records', {
'history written again, with its pointer': { file: toLines([...records, ...records.slice(0, 3)]), says: '2 lines repeat', touches: [], sends: 'u1. a1. u2. a2.', },
'copies that differ, keeping the later': { file: differing, severity: 'note', choice: 0, touches: [4], sends: 'u1. a1. u2. again.' },
'copies that differ, keeping the first': { file: differing, severity: 'note', choice: 1, touches: [5], sends: 'u1. a1. u2. a2.' },
}, {
 'a snapshot whose messageId is a uuid': talk().beside({ type: 'file-history-snapshot', messageId: talk().tip }),
'a pointer written twice': talk().pointer().pointer() });
