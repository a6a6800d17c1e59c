// Secrets in URLs, connection strings and headers.
import { password, rulesFor, surePassword, type ContextRule } from './context-rule';

const URL_PART = /[\w%+/=-]{8,2048}/y;

const webhook = rulesFor('Webhook URL', 'token', { value: /[\w+/-]{5,256}[\w+-]/y });
const urlToken = rulesFor('Token in a URL', 'random');
const signature = rulesFor('URL signature', 'random', { value: URL_PART });

export const URL_RULES: ContextRule[] = [
  rulesFor('Password in a URL', 'password', { isSure: true })(
    '://',
    /:\/\/[^\s:/"'<>?#[]{0,128}:(?!\d{1,5}[/?#,])/y,
    'postgres://app:«{a10}@{a6}»@db.example.com/app',
    /[^\s"'`/]{1,512}(?=@[\w[$%{<-])|[^\s"'`@]{1,256}(?=@[\w[$%{<-])/y,
  ),
  urlToken('://', /:\/\//y, 'https://«{h40}»@git.example.com/app.git', /[\w-]{20,512}(?=(?::[\w-]{0,128})?@\w)/y),
  surePassword('@tcp(', /(?=@tcp\()/y, 'app:«{a14}»@tcp(db:3306)/app', /(?<=\w:([^\s:"'`]{1,128}))/dy),
  surePassword(
    'uid=,user id=,userid=,username=,;user=',
    /;?(?:uid|user(?: ?id|name)?)=[^\s;]{1,64};["'&+ ]{0,8}(?:password|pwd) ?= ?/iy,
    'Server=db;User Id=app;Password=«{a14}»;',
    /[^\s;"'{][^\s;"']{0,127}(?=[;"'\r\n]|$)/y,
  ),
  password(
    'jdbc:oracle:,sqlplus ',
    /(?:jdbc:oracle:\w{3,4}:|sqlplus (?:-\w )?)\w{1,64}\//y,
    'sqlplus app/«{a14}»@db',
    /[^\s@"']{1,128}/y,
  ),
  password(':5432:,:5433:,:6432:,:*:', /:(?:\d{4}|\*):[\w*-]{1,64}:[\w*.@-]{1,64}:/y, 'db:5432:app:app:«{a14}»'),
  signature(
    'sig=,signature=',
    /(?<=[?&;](?:[\w-]{0,12}[-_])?)sig(?:nature)?=|(?<=oauth_)signature=\\?"?/iy,
    'https://files.example.com/a?X-Amz-Signature=«{h64}»&v=1',
  ),
  urlToken(
    '?code=,&code=,?key=,&key=,ticket=,appid=',
    /[?&](?:code|key)=|(?<=[?&])(?:ticket|appid)=/y,
    'https://app.example.com/callback?code=«{a32}»&state=1',
    URL_PART,
  ),
  webhook(
    'hooks.slack.com',
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?:T\w{6,14}\/(?:[A-Z]\w{6,14}\/)?(?:\d{1,24}\/)?)?/y,
    'https://hooks.slack.com/services/T{U10}/B{U10}/«{a24}»',
  ),
  webhook('/api/webhooks/', /\/api\/webhooks\/\d{15,22}\//y, 'https://discord.com/api/webhooks/{d18}/«{u68}»'),
  webhook(
    '.com/webhook',
    /(?<=\.office(?:365)?)\.com\/webhook(?:b2)?\//y,
    'https://x.webhook.office.com/webhookb2/«{h8}@{h8}/IncomingWebhook/{h32}/{h12}»',
    /[\w@%/-]{32,320}[\w-]/y,
  ),
  webhook('incomingwebhook/', /IncomingWebhook\//y, '/IncomingWebhook/«{h32}»'),
  webhook(
    'hooks.zapier.com',
    /hooks\.zapier\.com\/hooks\/catch\//y,
    'https://hooks.zapier.com/hooks/catch/«{d7}/{l7}»/',
  ),
  urlToken(
    'infura.io/,alchemy.com/',
    /(?:infura\.io|alchemy\.com)\/(?:ws\/)?v\d\//y,
    'https://mainnet.infura.io/v3/«{h32}»',
    /[\w-]{20,64}/y,
  ),

  rulesFor('Bearer token', 'token', { isProse: true })(
    'bearer ',
    /bearer {1,4}/iy,
    'curl -H "Authorization: Bearer «{a40}»"',
    /[\w.~+/|:%=-]{0,4096}[\w+/=-]/y,
  ),
  rulesFor('Authorization header', 'token', { isProse: true })(
    'authorization',
    /authorization[\\"'\]]{0,8} {0,4}(?:=>|[:=,]| ) {0,4}[\\"'`]{0,8}(?!bearer)[\w-]{2,20} (?:token=\\?"?)?/iy,
    '> Authorization: Basic «{a27}=»',
    /[\w.~+/|:%-]{0,4096}[\w+/-]={0,2}/y,
  ),
  signature(' signature=', /(?<=,) Signature=/y, 'SignedHeaders=host, Signature=«{h64}»'),
];
