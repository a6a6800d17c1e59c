import { session } from '../../../support/builders/session';
import { checkRule, talk, WHOLE, withLine } from '../check-rule';



checkRule('nul-run', {
'NULs before a record': { file: withLine(talk(), 2, (line) => '\0'.repeat(99) + line), touches: [2], sends: WHOLE },
'NULs between two records': { file: withLine(talk(), 2, (line) => line.replace('\n', '\0\0')), touches: [2], sends: WHOLE },
'NULs at the end of the file': { file: `${talk().text()}\0\0\0`, touches: [6], sends: WHOLE },
}, {
 'an escaped NUL in a text': session().turn('a\0b', 'a') });
