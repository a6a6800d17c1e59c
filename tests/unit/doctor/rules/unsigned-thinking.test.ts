import { session } from '../../../support/builders/session';
import { checkRule } from '../check-rule';

const thought = (signature) => session().prompt('u').reply([{ type: 'thinking', thinking: 'hm', signature }]).answer('a');

checkRule('unsigned-thinking', {
'an empty signature': { file: thought(''), touches: [1, 2], sends: 'u a' },
'no signature': { file: thought(undefined), touches: [1, 2], sends: 'u a' },
'a damaged signature': { file: thought('abc[REDACTED]'), touches: [1, 2], sends: 'u a' },
}, {
 'a signature': thought('ab+/cd=='), 'redacted thinking': session().prompt('u').reply([{ type: 'redacted_thinking', data: 'abcd' }]).answer('a') });
