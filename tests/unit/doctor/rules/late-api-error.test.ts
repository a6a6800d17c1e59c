import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const ERROR = { type: 'system', subtype: 'api_error' };
const failed = (builder) => builder.from('u1.').chain(ERROR).chain(ERROR);

checkRule('late-api-error', {
'error rows that bypass a reply': { file: failed(session().turn('u1.', 'a1.')).turn('u2.', 'a2.'), says: '1 answer', touches: [2], sends: 'u1. a1. u2. a2.' },
'a bypassed reply with a call': { file: failed(session().prompt('u1.').call({}).answer('a1.')).prompt('u2.'), touches: [4], sends: 'u1. tool_use tool_result a1. u2.' },
'a pointer at the bypassed reply': { file: failed(session().turn('u1.', 'a1.').pointer()).turn('u2.', 'a2.'), touches: [3], sends: 'u1. a1. u2. a2.' },
}, {
 'a retry that worked': failed(session().prompt('u1.')).answer('a1.'),
'an abandoned attempt before the retry': failed(session().turn('u1.', 'first try')).answer('a1.') });
