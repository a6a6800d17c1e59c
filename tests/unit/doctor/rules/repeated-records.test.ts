import { session, toLines } from '../../../support/builders/session';
import { checkRule, talk, WHOLE, withFields } from '../check-rule';

const { records } = session().turn('u1.', 'a1.').pointer().turn('u2.', 'a2.');
const differing = toLines(records) + toLines(records.slice(-1)).replace('a2.', 'again.');

const keeping = () => talk().compact('summary', { preserves: true }).turn('u4.', 'a4.');
const working = () => talk().progress().turn('u4.', 'a4.').turn('u5.', 'a5.');
/** The record that holds `text` has the uuid of the one that holds `other`. */
const taking = (built, text, other) => withFields(built, text, { uuid: built.find(other).uuid });

checkRule(
  'repeated-records',
  {
    'history written again, with its pointer': {
      file: toLines([...records, ...records.slice(0, 3)]),
      says: '2 lines repeat',
      touches: [],
      sends: 'u1. a1. u2. a2.',
    },
    'a prompt with the uuid of an earlier progress row': {
      file: taking(working(), 'u5.', 'bash_progress'),
      touches: [9],
      sends: `${WHOLE} u4. a4. u5. a5.`,
    },
    'a last answer with the uuid of an earlier one': { file: taking(talk(), 'a3.', 'a1.'), touches: [5], sends: WHOLE },
    'a summary with the uuid of its compaction': {
      file: taking(keeping(), 'summary', 'compact_boundary'),
      touches: [7],
      sends: 'summary a3. u4. a4.',
    },
    'copies that differ, keeping the later': {
      file: differing,
      severity: 'note',
      choice: 0,
      touches: [4],
      sends: 'u1. a1. u2. again.',
    },
    'copies that differ, keeping the first': {
      file: differing,
      severity: 'note',
      choice: 1,
      touches: [5],
      sends: 'u1. a1. u2. a2.',
    },
  },
  {
    'a snapshot whose messageId is a uuid': talk().beside({ type: 'file-history-snapshot', messageId: talk().tip }),
    'a pointer written twice': talk().pointer().pointer(),
  },
);
