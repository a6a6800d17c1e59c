export const IDENTITY_LABELS = {
  'user-name': 'User name',
  'real-name': 'Real name',
  handle: 'Account handle',
  email: 'Email',
  phone: 'Phone number',
  payment: 'Card or bank number',
  host: 'Host name',
  'ip-address': 'IP address',
  'machine-id': 'Machine or account id',
  'git-remote': 'Git remote',
  'git-branch': 'Git branch',
};

export type IdentityKind = keyof typeof IDENTITY_LABELS;

const raw = String.raw;

// A word's edge, where an escaped line break or a colour code may stand just before it.
const EDGE = raw`(?:(?<![\w.%+\\-])(?!(?<=\x1b\[[\d;]{0,12})[\d;]{0,12}m)|(?<=\\[nrt]|\[[\d;]{0,12}m))`;
const NAME = raw`([\w\u00c0-\u1fff\u3040-\ud7ff](?:[\w.\u00c0-\u1fff\u3040-\ud7ff-]{0,62}[\w\u00c0-\u1fff\u3040-\ud7ff])?)`;
const PATH_START = raw`(?<=^|[^\w.)\]}@~-]|\\[nrt]|\[[\d;]{0,12}m|[/\\][a-zA-Z]|/var|/usr|/export|/Data|Ubuntu|\s-[A-Z])`;
const NAME_WORD = raw`[A-Za-z\u00c0-\u1fff\u3040-\ud7ff][\w'’.\u00c0-\u1fff\u3040-\ud7ff-]{0,39}`;
const PERSON = raw`(${NAME_WORD}(?:,? ${NAME_WORD}){0,4})`;
const LINE_END = raw`(?=\r?\n|\\[rn]|$)`;
const HOST = raw`[a-zA-Z](?:[\w.-]{0,100}[a-zA-Z\d])?`;
const OCTET = raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const BRANCH = raw`([\w][\w./+#-]{0,200}?)(?=\.{3}|[.,:]?(?:[\s'"\x60\\\])\x1b]|$))`;
const REPOSITORY = raw`[\w.~/-]{1,200}`;
const PRIVATE_SUFFIXES = '.local,.internal,.lan,.corp,.intranet,.localdomain,.home.arpa,.ts.net';
const HANDLE = raw`([A-Za-z\d](?:[\w-]{0,38}[A-Za-z\d])?)`;
const CAPITALISED = raw`[A-Z\u00c0-\u00de][a-z\u00df-\u024f]{1,24}(?:[A-Z'’-][A-Za-z\u00df-\u024f]{1,24})?`;
const FULL_NAME = raw`(${CAPITALISED}(?: (?:[A-Z]\.|v[ao]n|de[rnl]?|d[ai]|dos|la|le)){0,2}(?: ${CAPITALISED}){1,2})(?!\w)`;
const GIVEN = raw`\\?["']?[ \t]{0,24}[:=][ \t]{0,24}\\?["']?`;
const CODE_HOSTS =
  'github.com,githubusercontent.com,gitlab.com,bitbucket.org,codeberg.org,huggingface.co,ghcr.io,docker.io,hub.docker.com,dev.azure.com,twitter.com,/x.com,linkedin.com,instagram.com,ko-fi.com,patreon.com,medium.com';

/** What such a rule finds is often someone else's, so only a shared copy loses it. */
const DOUBTFUL = true;

/**
 * The pattern is tried where one of the keywords starts, which commas separate, and with no keyword everywhere. The
 * value runs from its first group to its last, which may lie behind.
 */
type Row = [keywords: string, pattern: string, example: string, isDoubtful?: boolean];

const ROWS: Record<IdentityKind, Row[]> = {
  'user-name': [
    ['/home/,/users/', raw`${PATH_START}/(?:home|Users|(?<=:|/[a-z])users)/${NAME}`, '/mnt/c/Users/«maria»/app'],
    ['\\/home\\/,\\/users\\/', raw`\\/(?:home|Users)\\/${NAME}`, '"\\/home\\/«maria»\\/app"'],
    ['\\users\\,\\home\\', raw`\\(?:[Uu]sers|home)\\{1,8}${NAME}`, 'C:\\\\Users\\\\«maria»\\\\app'],
    [
      ':\\users\\,:\\\\users\\,:/users/',
      raw`:[\\/]{1,2}Users[\\/]{1,2}([\w.-]{1,32}(?: [A-Z][\w.-]{1,32}){1,2})[\\/]`,
      'C:\\Users\\«Maria Silva»\\app',
    ],
    [
      '-users-,-home-',
      raw`(?<=^|[^\w-]|\\n|\b[A-Za-z]-|-mnt-[a-z])-(?:Users|home)-([A-Za-z\d]{1,64})`,
      'projects/-Users-«maria»-app',
    ],
    [
      '%2fusers%,%2fhome%,%5cusers%',
      raw`%(?:2[Ff]|5[Cc])(?:Users|home)(?:%(?:2[Ff]|5[Cc])){1,2}${NAME}`,
      'file=%2Fhome%2F«maria»%2Fapp',
    ],
    [
      'user=,username=,logname=',
      raw`(?<=^|\n|\\n|SUDO_)(?:USER|USERNAME|LOGNAME)=${NAME}`,
      'SHELL=/bin/sh\nUSER=«maria»',
    ],
    [
      '@',
      raw`(?<=${EDGE}([a-z_][\w.-]{0,31}))@${HOST}(?::[~/]|\x1b\[[\d;]{0,12}m:| [~\w.-]{1,64} ?[%$#\]])`,
      '«maria»@laptop:~/app$ ls',
    ],
    [
      'r-,rw',
      raw`(?<=(?:^|[\s"'→])[-dl])r[w-][xsS-][r-][w-][xsS-][r-][w-][xtT-][@+.]? {1,8}\d{1,6} {1,8}(?!\d+ )${NAME} `,
      '-rw-r--r--  1 «maria»  staff  120 Jan  1 a.txt',
    ],
    ['uid=', raw`uid=\d{1,10}\(${NAME}\)`, 'uid=501(«maria») gid=20(staff)'],
  ],
  'real-name': [
    [
      'author:,commit:,committer:,tagger:,-by:',
      raw`(?:Author|Commit|Committer|Tagger|-[Bb]y): {1,8}${PERSON} (?:<|&lt;)[^\s<>]{1,100}(?:@|\])`,
      'Author: «Maria da Silva» <[REDACTED-email-1]>',
    ],
    [
      'author ,committer ',
      raw`(?<=^|\n|\\n)(?:author|committer) ${PERSON} <[^\s<>]{1,100}> \d`,
      'author «Maria Silva» <m@example.com> 1700000000 +0000',
    ],
    [
      'git user: ,user.name=,git_author_name=,git_committer_name=',
      raw`(?:Git user: |user\.name=|GIT_(?:AUTHOR|COMMITTER)_NAME=)${PERSON}${LINE_END}`,
      'Git user: «Maria Silva»\n',
    ],
    [
      'user.name,git_author_name=,git_committer_name=,--author',
      raw`(?:(?<=(?:config|-c|--global|--local) )user\.name[ =]|GIT_(?:AUTHOR|COMMITTER)_NAME=|--author[ =])\\?(?:"${PERSON}(?:\\?"| <)|'${PERSON}(?:'| <))`,
      'git config user.name "«Maria Silva»"',
    ],
    [
      '[user]',
      raw`\[user\](?:\s{1,8}email ?= ?\S{1,100})?\s{1,8}name ?= ?${PERSON}${LINE_END}`,
      '[user]\n\tname = «Maria Silva»\n',
    ],
    [' <', raw`(?<=${FULL_NAME}) <[\w.+-]{1,64}@`, 'From: «Maria Silva» <m@example.com>'],
    [
      'author,maintainer,full_name,fullname,full name,real_name,display_name,displayname',
      raw`(?:[Aa]uthor|[Mm]aintainer|[Ff]ull|real|display)s?(?:[_ ]?[Nn]ame|__)?(?:${GIVEN}|(?<=@author) )(?:[[{\s\\"']{1,24}(?:name${GIVEN})?)?${FULL_NAME}`,
      '"author": "«Maria Silva»",',
    ],
    [
      'name',
      raw`(?<!\w)name${GIVEN}${FULL_NAME}(?:(?=[^{}]{0,200}\b(?:login|email)${GIVEN})|(?<=\b(?:login|email)${GIVEN}[^{}]{0,400}))`,
      '{"login": "x", "name": "«Maria Silva»"}',
    ],
    ['my name is ', raw`[Mm]y name is (${CAPITALISED}(?: ${CAPITALISED}){0,2})`, 'My name is «Maria Silva».'],
    [
      'copyright ',
      raw`Copyright (?:\([cC]\) |© )?(?:\d{4}(?:-\w{4,7})?,? )(?:by )?(?!The |Free |Google|Microsoft|Meta |Facebook|Amazon|Apple)${FULL_NAME}`,
      'Copyright (c) 2030 «Maria Silva»',
      DOUBTFUL,
    ],
    [
      ' (',
      raw`(?= \([^\0-@a-z])(?<=(?:^|\n)\^?[\da-f]{7,40}(?: \S{1,200} {0,200})?) \(${FULL_NAME} +\d{4}-`,
      'a1b2c3d4 («Maria Silva» 2030-01-01 1) x',
    ],
  ],
  handle: [
    [
      CODE_HOSTS,
      raw`(?<!docs\.)(?!(?<=\.)medium)[\w./-]{6,21}?\.?(?<=\.(?:com|org|co|io))(?:/|:(?!\d))(?:(?:repos|users|orgs|sponsors|in|company|[ru])/|@)?${HANDLE}(?![\w-]|\.(?!git\b)\w)`,
      'https://github.com/«msilva»/shop/pull/7',
    ],
    [
      '.github.,.gitlab.io',
      raw`(?<=${EDGE}${HANDLE})(?:\.git(?:hub|lab)\.io|(?<!api|docs|gist|www|cli|raw|uploads|noreply|pkg|help|support|codeload|ssh)\.github\.com)`,
      'https://«msilva».github.io/shop',
    ],
    [
      'gh ',
      raw`(?<!\w)gh (?:api [^\n|;]{0,80}?(?:repos|users|orgs)/|repo (?:clone|view|fork|create|edit|sync|set-default) (?=[\w-]+/)|repo list |[^\n|;]{1,200}? (?:-R|--repo|--owner|--org|--assignee|--reviewer|--author)[ =]\\?["']?)${HANDLE}(?![\w:.-])`,
      'gh pr list --repo «acme-labs»/shop',
    ],
    [
      'logged in ',
      raw`Logged in (?:to \S{1,100} (?:account|as)|as) ${HANDLE}(?= \(|\.?(?:\s|$))`,
      '✓ Logged in to github.com account «msilva» (keyring)',
    ],
    ["! you've succ", raw`(?<=Hi ${HANDLE})! You`, "Hi «msilva»! You've successfully authenticated"],
    [
      '"login,"namewithowner,"full_name',
      raw`"(?:login${GIVEN}(?<=")${HANDLE}\\?"(?<=[a-z\d]\\?")|(?:nameWithOwner|full_name)${GIVEN}${HANDLE}/)`,
      '{"login":"«msilva»"}',
    ],
    [
      'author:\t,assignees:\t,reviewers:\t',
      raw`\w{6,9}:\t${HANDLE}(?=[\n,]| \(|$)`,
      'state:\tOPEN\nauthor:\t«msilva»\n',
    ],
    [
      'pull request,issues in ,repository ,fork ',
      raw`(?:pull request #\d{1,7} from|pull requests? (?:in|for [^\n]{1,200} in)|issues in|(?<=(?:Created|Cloned|Deleted|Archived) )(?:repository|fork)) ${HANDLE}/`,
      'Merge pull request #7 from «msilva»/fix',
    ],
    ['#', raw`(?=#\d{1,7}\b)(?<=(?<![\w/.-])${HANDLE}/[\w-]{1,100})`, 'Fixes «acme-labs»/shop#7'],
    [
      ' @',
      raw`(?<=\b(?:[Cc]c:?|[Tt]hanks,?|[Pp]ing|by|[Aa]sk|assigned to|[Rr]eviewers?:?)) @${HANDLE}(?![\w/(-])`,
      'cc @«msilva» please',
      DOUBTFUL,
    ],
  ],
  phone: [
    [
      '',
      raw`(?<![\w.+/=-])((?<!^|\n)\+[1-9]\d{9,13}|\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?=(?:[ .-]?\d){7})(?:[ .-]\d{1,8}){1,5}|\([2-9]\d\d\) ?\d{3}[ -]\d{4}|[2-9]\d\d-\d{3}-\d{4}|[2-9]\d\d\.\d{3}\.\d{4})(?![\w:-]|[.,]\d)`,
      'call «+44 20 7946 0958» today',
    ],
    [
      'phone,tel,mobil,call me,whatsapp,handy',
      raw`(?:[Pp]hone|PHONE|(?<![a-z])[Tt]el(?:efon[oe]?|éfono|éphone)?|[Mm]obile?|[Cc]all me|[Ww]hats[Aa]pp|Handy)(?:[_ ]?(?:[Nn]umber|NUMBER|no))?(?: is| at| on)?[\\"' .:=]{1,8}(\+?\(?\d(?:[ ()./-]{0,2}\d){7,13})(?![\w-])`,
      'phone: «020 7946 0958»',
    ],
  ],
  payment: [
    [
      '',
      raw`(?<![\w.-])((?:4\d|5[1-5]|2[2-7]|6[045]|35)\d\d(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5}|[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?)(?![\w-]|\.\d)`,
      'paid with «4000 0566 5566 5556».',
    ],
    [
      'account,routing,sort code,sort_code,iban,ssn,card',
      raw`(?:(?:[Aa]ccount|[Rr]outing|[Cc]ard|ACCOUNT|ROUTING|CARD)[_ ]?(?:[Nn]umber|NUMBER|[Nn]o\b)|[Ss]ort[_ ]code|IBAN|iban|SSN|ssn)(?: is)?[\\"' .:=#]{1,8}((?:[A-Z]{2}\d\d(?: ?[A-Z]{4})?)?(?:[ -]?\d){6,26})(?![\w-])`,
      'account number: «31926819»',
    ],
  ],
  'machine-id': [
    [
      '',
      raw`(?<![\w:-])([\da-fA-F]{2}(?:(?::[\da-fA-F]{2}){5}|(?:-[\da-fA-F]{2}){5}))(?![\w:-])`,
      'ether «3c:22:fb:7a:10:9e»',
    ],
    [
      'machine,device,hardware,platform,serial,install,boot id,account,org,tenant,subscription,userid',
      raw`(?:(?:[Mm]achine|MACHINE|[Dd]evice|[Hh]ardware|[Pp]latform|[Ii]nstall(?:ation)?|Boot|[Aa]ccount|ACCOUNT|[Oo]rg(?:ani[sz]ation)?|ORG|[Tt]enant|TENANT|[Ss]ubscription|SUBSCRIPTION|user)[ _-]?(?:[Ii][Dd]|[UuGg]uid|UUID|UDID)|[Ss]erial ?[Nn]umber(?: \(system\))?|Account(?=\\?"))(?:${GIVEN}| is | {4}REG_SZ {4})((?=[\w-]{0,16}\d)(?:[\da-fA-F-]{32,64}|\d{12}|org[-_]\w{16,40}|[A-Z\d]{10,14}))(?![\w-])`,
      'Machine ID: «{h32}»',
    ],
    ['arn:aws', raw`arn:aws[\w-]{0,8}:[\w-]{1,32}:[\w-]{0,32}:(\d{12}):`, 'arn:aws:iam::«{d12}»:role/app'],
  ],
  'git-remote': [
    ['git@', raw`((?:ssh://)?git@${HOST}[:/]${REPOSITORY}[\w])`, 'origin «git@github.com:acme/shop.git» (push)'],
    [
      '.git',
      raw`(?<=((?:https?|git)://[\w.:-]{1,100}/${REPOSITORY}))(\.git)(?![\w-])`,
      'git clone «https://github.com/acme/shop.git»',
    ],
    ['.git', raw`(?<=://[^\s/]{1,300}@(${HOST}/${REPOSITORY}))(\.git)(?![\w-])`, 'https://ci:x@«git.acme.io/shop.git»'],
    [
      ' (fetch), (push)',
      raw`(?<=(?:\s|\\t)(https?://[^\s@]{1,300})) \(`,
      'origin\t«https://github.com/acme/shop» (fetch)',
    ],
  ],
  email: [
    [
      '@',
      raw`(?<=${EDGE}(?<!://[^\s/]{0,128})(\w[\w.%+-]{0,63}))@((?:[a-zA-Z\d-]{1,63}\.){1,6}[a-zA-Z]{2,24})(?![\w-]|:[~/\w])`,
      'Author: M <«maria@acme.io»>',
    ],
    ['%40', raw`(?<=[=/](\w[\w.+-]{0,63}))%40((?:[a-zA-Z\d-]{1,63}\.){1,6}[a-zA-Z]{2,24})\b`, '?to=«maria%40acme.io»'],
  ],
  host: [
    ['@', raw`(?<=\w)@(${HOST})(?::[~/]|\x1b\[[\d;]{0,12}m:| [~\w.-]{1,64} ?[%$#\]])`, 'maria@«laptop»:~/app$ ls'],
    [
      'ssh ,sftp ',
      raw`(?:ssh|sftp) (?:-\w(?: [^\s@]{1,100})? ){0,6}[\w.-]{1,32}@(${HOST})(?![\w.-])`,
      'ssh -p 22 deploy@«build-7» uptime',
    ],
    [
      PRIVATE_SUFFIXES,
      raw`(?<=${EDGE}([a-zA-Z\d][a-zA-Z\d.-]{0,100}))(${PRIVATE_SUFFIXES.replaceAll(',', '|').replaceAll('.', raw`\.`)}|\.(?:corp|internal)(?:\.[a-z\d-]{1,63}){0,3}\.(?:com|net|org|io))(?![\w(-]|\.\w)`,
      'ping «db.eu.internal».',
    ],
    [
      'hostname,computername=',
      raw`(?:(?:HOSTNAME|COMPUTERNAME)=|(?<=(?:^|[\n→\t])[ \t]{0,8})HostName (?=\S+(?:\r?\n|$))|(?<=Static )hostname: )(${HOST})`,
      'HOSTNAME=«build-7»',
    ],
    ['linux ,darwin ', raw`(?<=^|\n)(?:Linux|Darwin) (${HOST}) \d+\.\d+\.\d`, 'Linux «build-7» 6.8.0-31-generic'],
    [
      '://',
      raw`://(?:[^\s/@]{1,200}@)?(?:www\.)?((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,12})(?![\w@-]|\.\w|:[^\s/@]{1,200}@)`,
      'https://«api.acme-labs.dev»/v1',
      DOUBTFUL,
    ],
    [
      '.com,.net,.org,.io,.me,.de,.co.',
      raw`(?<=(?<![\w.@-])(?:www\.)?(?!www\.)((?:[a-z\d-]{1,63}\.){0,8}[a-z\d-]{4,63}))(\.(?:com|co\.[a-z]{2}|(?<=[\w-]{7}\.)(?:net|org|io|me|de)))(?![\w(]|\.\w)`,
      'DB_HOST=«db.acme-labs.com»',
      DOUBTFUL,
    ],
  ],
  'ip-address': [
    [
      '0.,1.,2.,3.,4.,5.,6.,7.,8.,9.',
      raw`(?=\d\.\d{1,3}\.\d{1,3}\.\d)(?<=${EDGE}(?<![Vv]ersion[\W]{0,6}|[A-Za-z]{2}(?<!https?:/)/|==|§ ?|[Ss]ection )(?=(${OCTET}(?:\.${OCTET}){3})(?![\w-]|\.\d))\d{0,2})`,
      'connect to «10.20.30.41»:5432',
    ],
    [
      ':0,:1,:2,:3,:4,:5,:6,:7,:8,:9,::,:a,:b,:c,:d,:e,:f',
      raw`(?<=(?<![\w:])([23][\da-f]{3}|f[cd][\da-f]{2}|fe80))((?::[\da-f]{1,4}){7}|(?::[\da-f]{1,4}){0,6}:(?::[\da-f]{1,4}){1,6})(?![\w:])`,
      'inet6 «fd7a:115c:a1e0::5c01»/64',
    ],
  ],
  'git-branch': [
    ['on branch ,current branch: ', raw`(?:On branch|Current branch:) ${BRANCH}`, 'On branch «feature/login»\n'],
    ["branch '", raw`(?<=(?:to|to a new|Merge|Deleted) )branch '${BRANCH}`, "Switched to a new branch '«fix-7»'"],
    [
      'merge pull request',
      raw`Merge pull request #\d{1,7} from [^\s/]{1,64}/${BRANCH}`,
      'Merge pull request #7 from acme/«maria/fix-7»\n',
    ],
    ['checkout -b ,switch -c ', raw`(?:checkout -b|switch -c) ${BRANCH}`, 'git checkout -b «fix-7»'],
    [
      'origin/,refs/heads/,head -> ',
      raw`(?:(?<![\w-])origin/|refs/heads/|HEAD -> )${BRANCH}`,
      "up to date with 'origin/«fix-7»'.",
    ],
  ],
};

export const IDENTITY_RULES = Object.entries(ROWS).flatMap(([kind, rows]) =>
  rows.map(([keywords, source, example, isDoubtful]) => ({
    kind: kind as IdentityKind,
    keywords: keywords ? keywords.split(',') : [],
    pattern: new RegExp(source, keywords ? 'dy' : 'dg'),
    example,
    isDoubtful,
  })),
);
