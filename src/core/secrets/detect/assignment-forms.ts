/** One way of writing that a secret-named thing has a value. */
export interface AssignmentForm {
  /** What stands between the end of the name and the value. */
  link: RegExp;
  /** What must stand before the name, on its line. */
  before?: RegExp;
  /** What must follow the value. */
  after?: RegExp;
  /** `quoted`: only a quoted value counts. `literal`: even a bare word is no variable here. */
  value?: 'quoted' | 'literal';
  example: string;
}

/** In a link, `Q` stands for a quote at any depth of escaping, `_` for optional spaces and `N` for a line break. */
function expanded(pattern: RegExp): RegExp {
  const source = pattern.source
    .replaceAll('_', '[ \\t]{0,64}')
    .replaceAll('Q', '(?:\\\\{0,7}["\'`]|&quot;)')
    .replaceAll('N', '(?:\\r?\\n(?: {0,8}\\d{1,7}[→\\t])?[+-]?)');
  return new RegExp(source, 'iy');
}

export const END_OF_LINE = /[ \t]{0,64}(?:\r?\n|$)/y;

const FORMS: AssignmentForm[] = [
  { link: /=(?![=>])/, before: /(?:^|[\s"'])-[-D]?$|[?&;]$/, value: 'literal', example: 'tool --password=«{a12}»' },
  { link: /:[-=](?=[^\s}])/, before: /\$\{$/, value: 'literal', example: 'x: ${DB_PASSWORD:-«{a14}»}' },
  {
    link: /Q?(?:_,)?_(?:N_)?(?:QTypeQ:_Q\w{1,16}Q,_(?:N_)?)?Q?(?:Parameter)?valueQ?_[:=]_/,
    example: '- name: DB_PASSWORD\n  value: «{a14}»',
  },
  {
    link: /Q_[:=]_\{(?:\s{0,64}(?:\d{1,7}[→\t]\s{0,64})?Q?(?:sensitive|type)Q?_[:=]_[\w"\\]{1,16},?){0,2}\s{0,64}(?:\d{1,7}[→\t]\s{0,64})?Q?valueQ?_[:=]_/,
    value: 'quoted',
    example: '"db_password": {\n  "sensitive": true,\n  "value": "«{a14}»"\n}',
  },
  { link: /Q_(?:value|content)_=_/, example: '<add key="SmtpPassword" value="«{a14}»" />' },
  {
    link: /Q?_>(?:N_)?(?:<!\[CDATA\[)?/,
    before: /<(?:[\w:]{1,20}(?: \w{1,12}=\\?")?)?$/,
    // Without its closing tag it is a placeholder, as in `DB_PASSWORD=<password>`.
    after: /(?:\]\]>)?\s{0,64}<\//y,
    value: 'literal',
    example: '<password>«{a14}»</password>',
  },
  {
    link: /<\/(?:key|name)>\s{0,64}<(?:string|value)>/,
    value: 'literal',
    example: '<key>ApiToken</key>\n<string>«{a24}»</string>',
  },
  {
    link: /Q_\{[^{}]{0,200}?default_=_/,
    value: 'quoted',
    example: 'variable "db_password" {\n  default = "«{a14}»"\n}',
  },
  { link: /(?:_:_| )[&\w[\]<>'.| ]{2,24}?=_/, value: 'quoted', example: 'const apiKey: string = "«{a24}»";' },
  { link: /Q?[\])]?_(?:\|\||\?\?|or )_/, value: 'quoted', example: 'process.env.JWT_SECRET || "«{a24}»"' },
  { link: /Q?\]?_(?:[!=]==?|=_ConvertTo-SecureString )_/, value: 'quoted', example: 'if (password === "«{a14}»")' },
  { link: /\[\w{0,16}\]_=_/, value: 'quoted', example: 'char secret[16] = "«{a14}»";' },
  { link: /=\{/, before: /(?:^|;)$/, after: /\};/y, example: 'Uid=sa;Pwd={«{a14}»};' },
  { link: /_:_[|>][+-]?_N_/, after: END_OF_LINE, example: 'token: >-\n  «{a32}»\n' },
  { link: / \([^()\n]{1,40}\)_[:=]_/, example: 'Password (staging): «{a14}»' },
  { link: /_(?:-{2,40}>?|\.{3,40}:?|→)[ \t]_/, after: END_OF_LINE, example: 'Admin password ..... «{a14}»\n' },
  { link: /(?:\*\*:|:\*\*)_/, example: '- **Password:** `«{a14}»`' },
  { link: /Q?\]?_(?::{1,3}=|=>|(?:[?+.]|\?\?|\|\|)?=|:(?!:)|<-|->|：)_/, example: '{"client_secret": "«{u32}»"}' },
  {
    link: /Q?_[:=]_(?:\[\s{0,64}|N_|(?:\[\]byte|(?:new )?String(?:::from)?|Secret(?:Str)?|Some|Buffer\.from)\()/,
    value: 'quoted',
    example: 'apiKey:\n  "«{a32}»",',
  },
  { link: /:_N\s{0,16}(?:- )?/, after: END_OF_LINE, example: 'Your new token:\n\n  «{a32}»\n' },
  { link: /_\(_/, before: /(?:^|[^\w])$/, value: 'quoted', example: 'source.setPassword("«{a14}»");' },
  {
    link: /Q_,\s{0,32}(?:default=)?/,
    before: /\(\s*\\*["']$|--$/,
    value: 'quoted',
    example: "define('DB_PASSWORD', '«{a14}»');",
  },
  {
    link: /Q? _/,
    before: /(?:^|[\s"'])--?$|\b(?:ENV|ARG|setx?|setenv|define|set -\w{1,3}) {1,8}["']?$/,
    value: 'literal',
    example: 'ENV DB_PASSWORD «{a14}»',
  },
  {
    link: / (?:--body|-b|--value|--secret-string|--plain-text)[ =]/,
    value: 'literal',
    example: 'gh secret set NPM_TOKEN --body «{a24}»',
  },
  { link: /[`*]{0,2}_[|│┃]_/, after: /[ \t]{0,64}(?:[|│║┃\r\n]|$)/y, example: '| password | «{a14}» |' },
  {
    link: /[ \t]_/,
    before: /^[\s\d→+-]*$/,
    after: /;?[ \t]{0,64}(?:\r?\n|$)/y,
    example: 'machine h\n  login ci\n  password «{a14}»',
  },
  {
    link: /(?<=password|secret|token|key) _(?!`)/,
    value: 'quoted',
    example: "CREATE ROLE app WITH PASSWORD '«{a14}»';",
  },
];

export const ASSIGNMENT_FORMS = FORMS.map((form) => ({ ...form, link: expanded(form.link) }));
