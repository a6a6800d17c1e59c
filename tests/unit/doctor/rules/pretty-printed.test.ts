import { checkRule, talk, withLine } from '../check-rule';

const pretty = (record) => `${JSON.stringify(record, null, 2)}\n`;

checkRule('pretty-printed', {
'every record indented': { file: talk().records.map(pretty).join(''), says: '6 records are', touches: 'any', writes: talk().text() },
'one record among whole lines': { file: withLine(talk(), 2, (line) => pretty(JSON.parse(line))), touches: 'any', writes: talk().text() },
}, {
 'blank lines and CRLF': talk().text().replaceAll('\n', '\r\n\r\n') });
