import { rulesFor, type ContextRule } from './context-rule';

const prose = rulesFor('Password', 'password', { isProse: true });

export const PROSE_RULES: ContextRule[] = [
  prose(
    'password,passphrase,passcode,passwd,pwd ,pw ,pass ',
    /(?<![a-z])(?:pass(?:word|phrase|code|wd)?|pwd?)(?: (?:for|of|on|to)(?: \S{1,40}){1,4}?)?(?:'s| (?:(?:(?:has been|was|is) )?(?:(?:re)?set|changed|updated) to|is|was|to|as|be|should be|will be|=|-|—))(?: (?:now|still|just|actually))?:? /iy,
    'the password for staging is «Tr{l6}{d3}!» if you need it',
  ),
  rulesFor('Password', 'any')(
    'app password,app_password,mail_pass',
    /[\w ]{9,12}(?:word)?\\?["']? ?(?:[:=]|is) ?\\?["']?/iy,
    'app password: «qvzk xjwp fmtq bzgx»',
    /(?=[a-z ]{0,16}[^aeiou ]{3})[a-z]{4}(?: [a-z]{4}){3}(?! ?[a-z])/y,
  ),
  prose(
    'password',
    /password(?: (?:for|of|on|generated)(?: \S{1,40}){1,4}?:)? /iy,
    'log in with password «Tr{l6}{d3}!», then look',
  ),
  prose(
    'password',
    /password(?: is generated for \S{1,60}| to (?:\w{1,16} ){0,3}\w{1,16}):\s{1,4}/iy,
    'A temporary password is generated for root@localhost: «Tr{l6}{d3}!»',
  ),
  prose(
    'log in,login,sign in,signin,logged in,creds,credentials,account',
    /(?:log(?:ged)? ?in|sign ?in|creds|credentials|account)(?: [a-z]{1,12}){0,4}:? `?[\w.@+-]{2,64}`?(?: \/ |(?<=(?:as|with|are|is|:) `?[\w.@+-]{2,64})[/:](?!\/))/iy,
    'log in as admin / «Tr{l6}{d3}!» and check',
  ),
  prose(
    'admin/,root/,administrator/,user/',
    /(?<=(?:^|[\s(:])[a-z]{0,8})(?:admin|root|administrator|user)\//y,
    'on 10.0.0.5 (root/«Tr{l4}7q{d2}Z»)',
    /(?=[^\s/.]{0,24}[A-Z])(?=[^\s/.]{0,24}(?:\d[A-Za-z]|[!@#$]))[A-Za-z\d!@#$%^&*]{8,24}(?=[\s),]|$)/y,
  ),
  prose('admin / ,root / ', /(?:admin|root) \/ /y, 'use admin / «Tr{l6}{d3}!».'),
  prose(
    ' as the pass, as my pass, as pass, for the pass, is the pass, is my pass',
    /(?= (?:as|for|is) (?:the |my )?password)/y,
    'use «Tr{l6}{d3}!» as the password',
    /(?<=([^\s"'`]{6,64})["'`]?)/dy,
  ),
];
