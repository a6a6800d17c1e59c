import { checkRule, talk, WHOLE, withFields } from '../check-rule';

const loneBlock = { role: 'user', content: { type: 'text', text: 'u2.' } };

const keeping = () => talk().compact('summary', { preserves: true }).turn('u4.', 'a4.');
const KEPT = 'summary a3. u4. a4.';

checkRule(
  'misshapen-message',
  {
    'an answer with no type': { file: withFields(talk(), 'a2.', { type: undefined }), touches: [3], sends: WHOLE },
    'a prompt of an unknown type': { file: withFields(talk(), 'u3.', { type: 'human' }), touches: [4], sends: WHOLE },
    'a last answer with no uuid': { file: withFields(talk(), 'a3.', { uuid: undefined }), touches: [5], sends: WHOLE },
    'a kept answer with no uuid': {
      file: withFields(keeping(), 'a3.', { uuid: undefined }),
      touches: [5],
      sends: KEPT,
    },
    'a summary with no uuid': {
      file: withFields(keeping(), 'summary', { uuid: undefined }),
      touches: [7],
      sends: KEPT,
    },
    'a compaction with no uuid': {
      file: withFields(keeping(), 'compact_boundary', { uuid: undefined }),
      touches: [6],
      sends: KEPT,
    },
    'a compaction with no type': {
      file: withFields(keeping(), 'compact_boundary', { type: undefined }),
      touches: [6],
      sends: KEPT,
    },
    'an answer typed as progress': {
      file: withFields(talk(), 'a2.', { type: 'progress' }),
      touches: [3],
      sends: WHOLE,
    },
    'a prompt whose uuid is empty': { file: withFields(talk(), 'u2.', { uuid: '' }), touches: [2], sends: WHOLE },
    'a message that is only its text': {
      file: withFields(talk(), 'u2.', { message: 'u2.' }),
      touches: [2],
      sends: WHOLE,
    },
    'a last hidden row whose uuid is empty': {
      file: talk().chain({ type: 'system', subtype: 'turn_duration', uuid: '' }),
      touches: [6],
      sends: WHOLE,
    },
    'a block that is in no list': {
      file: withFields(talk(), 'u2.', { message: loneBlock }),
      touches: [2],
      sends: WHOLE,
    },
  },
  { 'a record of a new type': talk().beside({ type: 'new-type', uuid: 'new', message: { role: 'user' } }) },
);
