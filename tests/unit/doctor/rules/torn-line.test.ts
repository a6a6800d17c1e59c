import { checkRule, talk, WHOLE, withLine } from '../check-rule';



checkRule('torn-line', {
'a cut-off last line': { file: withLine(talk(), 5, (line) => line.slice(0, 80)), touches: [5], sends: 'u1. a1. u2. a2. u3.' },
'a cut-off middle line': { file: withLine(talk(), 3, (line) => `${line.slice(0, 80)}\n`), touches: [3, 4], sends: 'u1. a1. u2. u3. a3.' },
'several lines of something else': { file: `${talk().text()}Error: disk full\n\n  at write\n`, says: '2 lines', touches: [6, 8], sends: WHOLE },
}, {
 'a record of an unknown type': talk().beside({ type: 'from-the-future' }) });
