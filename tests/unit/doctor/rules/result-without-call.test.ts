import { session } from '../../../support/builders/session';
import { checkRule, talk } from '../check-rule';

const result = { type: 'tool_result', tool_use_id: 'one', content: 'done' };

checkRule('result-without-call', {
'a result with no call': { file: session().turn('u1.', 'a1.').prompt([result]).answer('a2.'), touches: [2, 3], sends: 'u1. a1. a2.' },
'one beside text': { file: session().turn('u1.', 'a1.').prompt([result, { type: 'text', text: 'u2.' }]), touches: [2], sends: 'u1. a1. u2.' },
'one whose call was compacted away': { file: talk().call({ id: 'one', result: null }).compact('summary').prompt([result]).answer('a'), touches: [9, 10], sends: 'summary a' },
}, {
 'one before the last compaction': talk().prompt([result]).compact('summary') });
