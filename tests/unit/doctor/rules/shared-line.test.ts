import { session } from '../../../support/builders/session';
import { checkRule, talk, WHOLE, withLine } from '../check-rule';



checkRule('shared-line', {
'two records on a line': { file: withLine(talk(), 2, (line) => line.trim()), says: '2 whole records', touches: [2], sends: WHOLE },
'a byte-order mark in mid-file': { file: withLine(talk(), 2, (line) => `\ufeff${line}`), touches: [2], sends: WHOLE },
}, {
 'a record quoted in a prompt': session().turn(talk().text(), 'a') });
