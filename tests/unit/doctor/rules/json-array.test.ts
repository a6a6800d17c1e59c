import { session } from '../../../support/builders/session';
import { checkRule, talk, WHOLE } from '../check-rule';



checkRule('json-array', {
'an array on one line': { file: JSON.stringify(talk().records), touches: [0], sends: WHOLE },
'an indented array': { file: JSON.stringify(talk().records, null, 2), touches: 'any', writes: talk().text() },
}, {
 'a prompt that is an array': session().turn('[{"type":"user"}]', 'a') });
