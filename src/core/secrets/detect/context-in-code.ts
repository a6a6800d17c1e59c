// Secrets in source code, SQL and key files.
import { password, rulesFor, type ContextRule } from './context-rule';

const secretToken = rulesFor('Secret', 'token');
const privateKey = rulesFor('Private key', 'random');
const chosenSecret = rulesFor('Secret', 'password');

export const CODE_RULES: ContextRule[] = [
  secretToken(
    'jwt.,hmac(,hmac.new(',
    /(?:jwt\.(?:sign|verify|encode|decode)\([^\n]{1,200}?, ?|Hmac\([^\n,]{1,16}, ?|hmac\.new\()(?=b?\\?["'])/y,
    'jwt.sign(payload, "«{a24}»")',
  ),
  rulesFor('API key', 'random')('client(,stripe(,fernet(', /\w{6}\((?=b?\\?["'])/y, 'new WeatherClient("«{h32}»")'),
  privateKey(
    ['d', 'p', 'q', 'k', 'dp', 'dq', 'qi'].map((name) => `"${name}":,"${name}\\":`).join(),
    /"(?:[dpqk]|d[pq]|qi)\\?": ?(?=\\*"[\w-]{43})/y,
    '{"kty":"EC","d":"«{a43}»"}',
  ),
  privateKey(
    '<d>,<p>,<q>,<dp>,<dq>,<inverseq>',
    /<(?:[DPQ]|D[PQ]|InverseQ)>\s{0,32}/y,
    '<RSAKeyValue><D>«{a170}==»</D></RSAKeyValue>',
    /[A-Za-z\d+/]{40,4096}={0,2}/y,
  ),
  privateKey(
    'privateexponent:,prime1:,prime2:,exponent1:,exponent2:,coefficient:',
    /\w{6,15}: /y,
    'Algorithm: 8 (RSASHA256)\nPrime1: «{a86}==»',
    /[A-Za-z\d+/]{40,4096}={0,2}/y,
  ),
  rulesFor('Secret', 'any')(
    "_key',_salt'",
    /(?<=define\( ?'(?:(?:SECURE_)?AUTH|LOGGED_IN|NONCE))_(?:KEY|SALT)', {0,12}'/y,
    "define('AUTH_KEY', '«{a12} |<{a12}`;{a12}»');",
    /(?!put your)[^'\n]{32,128}(?=')/y,
  ),
  password(
    'btoa(,buffer.from(,b64encode(',
    /[\w.]{4,11}\(b?\\?["'](?!data|https?)[\w.@-]{1,64}:/y,
    'btoa("ci:«{a14}»")',
    /[^\s"'\\]{1,128}(?=\\?["'])/y,
  ),
  password(
    '".tochararray(',
    /(?="\.toCharArray\()/y,
    'store.load(in, "«{a14}»".toCharArray())',
    /(?<=(?:load|getKey|init|Spec|Protection)\([^"\n]{0,40}"([^\s"\\]{1,128})\\?)/dy,
  ),
  password('cookieparser(', /cookieParser\((?=\\?["'])/y, 'app.use(cookieParser("«{a14}»"))'),
  password(
    'wifi.begin(,wifi.softap(,.addap(,wlan.connect(',
    /[\w.]{6,12}\((?:\\?["'][^"'\n]{1,64}["']|\w{1,32}), ?(?=\\?["'])/y,
    'WiFi.begin("Home", "«{a14}»");',
  ),
  password(
    'create_superuser(,create_user(,andpassword(',
    /\w{11,16}\((?:[^,()=\n]{1,100}, ?){2}(?=\\?["'])/y,
    "User.objects.create_user('ci', 'ci@example.com', '«{a14}»')",
  ),
  password(
    'bcrypt.,argon2.,password_hash(,password_verify(,crypt(,encoder.encode(',
    /(?:(?:bcrypt|argon2)\.(?:hash|compare|check)\w{0,4}|password_hash|password_verify|(?<![a-z])crypt|encoder\.encode(?<=passwordEncoder.{7}))\((?=b?\\?["'])/iy,
    'bcrypt.hash("«{a14}»", 10)',
  ),
  rulesFor('Password', 'any')(
    '"random_password',
    /"random_password\\?"[, ](?:(?!"random_)[^]){0,2000}?(?:"result\\?": ?|\sresult {1,20}= )\\?"/y,
    '"type": "random_password",\n"attributes": {"length": 14, "result": "«{a14}»"}',
    /[^\s"]{6,256}?(?=\\?")/y,
  ),
  chosenSecret(
    '"sensitive',
    /"sensitive\\?": ?true,[^{}]{0,120}?"value\\?": ?(?=\\?")/y,
    '{"sensitive": true, "type": "string", "value": "«{a14}»"}',
  ),
  password(
    'identified ',
    /IDENTIFIED (?:WITH \w{1,40} )?BY (?:PASSWORD )?/iy,
    "CREATE USER app IDENTIFIED BY '«{a14}»';",
  ),
  password(
    'auth(,auth=(,auth = (,credential(,credentials(,login(,authenticate(',
    /(?:auth|credentials?|login|authenticate)(?: ?= ?)?\((?:\\?["'][^"'\n]{1,128}["']|\w{1,32}), ?(?=\\?["'])/iy,
    'requests.get(url, auth=("ci", "«{a14}»"))',
  ),
  password(
    'connect(,connection(,directoryentry(,bind(,bind_s(,logon(,signin(,credential(,credentials(,plainauth(,sequelize(',
    /\w{4,14}\(\s{0,32}(?:\\?["'][^"'\n]{0,200}["'],\s{0,64}){2}(?=\\?["'])/y,
    'db.connect("db", "app", "«{a14}»")',
  ),
  password(
    'getconnection(,mysqli,new pdo(',
    /(?:getConnection|mysqli(?:_connect)?|new PDO)\((?:[^,\n]{1,200}, ?){2}(?=\\?["'])/y,
    'DriverManager.getConnection(url, "app", "«{a14}»");',
  ),
  password(
    'password',
    /password[\\"'\])]{1,8}(?:(?<=[#=]\\?["']?password[\\"'\]]{1,8}), ?|\.(?:fill|type|send_?keys)\()(?=\\?["'])/iy,
    'page.getByLabel("Password").fill("«{a14}»")',
  ),

  rulesFor('Password hash', 'any')(
    ':::',
    /(?=:::)/y,
    'ci:1001:«{h32}:{h32}»:::',
    /(?<=:\d{3,10}:([\da-f]{32}:[\da-f]{32}))/diy,
  ),
  password(
    'password 0 ,password 7 ,key 7 ,snmp-server community ',
    /password [07] |key 7 |snmp-server community /y,
    'snmp-server community «{a14}» RO',
  ),

  password(
    '= password,= passwd,= secret,= token',
    /(?<=["'] ?[!=]=?)= (?:passw(?:or)?d|secret|token)\b/iy,
    'if ("«{a14}»" == password)',
    /(?<=["']([^\s"'\\]{1,128})\\?["'] ?[!=]{2,3} \w{5,8})/dy,
  ),
  rulesFor('Private key', 'token')(
    'private key--',
    /(?<=BEGIN [A-Z ]{0,24})PRIVATE KEY-{5}\s{0,16}/y,
    `-----BEGIN ${'PRIVATE'} KEY-----\n«{a20}»\n-----END`,
    /[A-Za-z\d+/]{8,23}={0,2}(?=\s{0,16}-{5}END)/y,
  ),
];
