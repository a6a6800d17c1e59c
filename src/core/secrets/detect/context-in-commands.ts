import { password, rulesFor, surePassword, type ContextRule } from './context-rule';

const onlyPassword = rulesFor('Password', 'password', { isCommand: true });

/** A password that follows `flag` somewhere in the same shell command. */
function commandFlag(commands: string, flag: RegExp, example: string, rule = password): ContextRule {
  const name = `(?<![a-z])(?:${commands.replaceAll(',', '|')})`;
  const lead = new RegExp(`${name}(?:(?!${name} )[^\\n|;]|(?<=\\\\)\\n){0,400}?\\s(?:${flag.source})`, 'y');
  return rule(commands, lead, example);
}

const chosenSecret = rulesFor('Secret', 'password');
const secretToken = rulesFor('Secret', 'token');

export const COMMAND_RULES: ContextRule[] = [
  commandFlag('mysql,mariadb', /-p(?=\S)/, 'mysql -u root -p«{a14}» app', onlyPassword),
  commandFlag('7z,unrar', /-p(?=\S)/, '7z a -p«{a14}» out.7z'),
  commandFlag('sshpass', /(?<=sshpass\s)-p ?/, 'sshpass -p «{a14}» ssh host', surePassword),
  commandFlag('psexec,PsExec,psExec,PSEXEC', /-p /, 'psexec -u ci -p «{a14}» cmd', surePassword),
  commandFlag(
    'login,mongo,add-generic-password,cqlsh,mosquitto_pub,evil-winrm,rdesktop,bw unlock',
    /-p /,
    'docker login -u ci -p «{a14}» registry',
  ),
  commandFlag('redis-cli,valkey-cli', /(?:-a|AUTH|auth) /, 'redis-cli -h cache -a «{a14}» ping'),
  commandFlag('sqlcmd,bcp,zip,unzip,ipmitool,mosquitto_', /-P ?/, 'sqlcmd -S db -U sa -P «{a14}»'),
  commandFlag('ldapsearch,ldapadd,ldapmodify,add-generic-password', /-w /, 'ldapsearch -D cn=admin -w «{a14}»'),
  commandFlag('snmpwalk,snmpget', /-[cAX] /, 'snmpwalk -v2c -c «{a14}» router'),
  commandFlag('ssh-keygen', /-[NP] /, 'ssh-keygen -t ed25519 -N "«{a14}»"'),
  commandFlag('openssl', /-k |-pass(?:in|out|word)? pass:/, 'openssl enc -aes256 -k «{a14}»'),
  commandFlag('smbclient', /-U ["']?[\w\\/.-]{1,64}%/, 'smbclient //files/share -U ci%«{a14}»'),
  commandFlag(
    'htpasswd',
    /-\w{0,4}b\w{0,4} (?:[^\s-]\S{0,128} ){1,2}(?=\S{1,128}(?: ?[\n|>;&]|$))/,
    'htpasswd -bc users ci «{a14}»',
  ),
  commandFlag('gh secret set', /(?:--body[ =]|-b )/, 'gh secret set DEPLOY --body "«{a14}»"'),
  commandFlag(
    'put-parameter',
    /(?:(?<=SecureString[^\n]{0,200})|(?=[^\n]{0,400}SecureString))--value[ =]/,
    'aws ssm put-parameter --type SecureString --value «{a14}»',
  ),
  password(
    'assword:',
    /assword: ?\\?["'][^\n]{0,8}\s{1,12}(?:send|[\w.]{1,20}sendline\()(?: --)? ?\\?["']/y,
    'expect "Password:"\nsend "«{a14}»"',
    /[^\s"'\\]{1,128}/y,
  ),
  commandFlag('rabbitmqctl', /(?:add_user|change_password) \S{1,64} /, 'rabbitmqctl add_user ci «{a14}»'),
  commandFlag('curl', /(?:-u|--user)[ =]\\?["']?[\w.@-]{1,64}:(?!\/\/)/, 'curl --user=ci:«{a14}» files', onlyPassword),
  password(
    ' -u, --user, --proxy-user, --auth , -a ',
    / (?:-u|--(?:proxy-)?user[ =]|--auth |-a ) {0,4}\\?["']?[\w.@+{}-]{0,128}["']?:(?![/\\]|\d{1,6}\b)/y,
    'curl -u admin:«{a14}» https://example.com',
  ),
  rulesFor('API key', 'token')(
    ' -u ',
    / -u ["']?/y,
    'curl -u «{a32}»: https://example.com',
    /[^\s:"']{12,256}(?=:[Xx]?["'\s])/y,
  ),
  password(
    'echo ,printf ',
    /(?:echo|printf) (?:-n |["']%s(?:\n)?["'] )?(?=(?:\S{5,256}|"[^"\n]{5,256}"|'[^'\n]{5,256}') ?\| ?(?:sudo -S|[^\n|]{0,120}(?:--password-stdin|--with-token|--passphrase-fd|passwd --stdin|secrets? (?:put|set|create|versions add)|pass insert|cryptsetup|kinit|secret-tool store|encrypt_string)))/y,
    'echo "«{a14}»" | sudo -S true',
  ),
  password('echo ', /echo \\?["']?\w{1,32}:(?=\S{5,128} ?\| ?(?:sudo )?chpasswd)/y, 'echo "ci:«{a14}»" | chpasswd'),
  password(
    'convertto-securestring',
    /ConvertTo-SecureString (?:-String |-AsPlainText |-Force ){0,3}/iy,
    'ConvertTo-SecureString "«{a14}»" -AsPlainText',
  ),
  commandFlag('cmdkey,xfreerdp,schtasks', /\/(?:pass|p|rp|RP)[: ]/, 'cmdkey /add:files /user:ci /pass:«{a14}»'),
  commandFlag('lftp', /-u ["']?[\w.@-]{1,64},/, 'lftp -u ci,«{a14}» files'),
  commandFlag('net use', /\/(?:user|USER|u):\S{1,64} (?!\/)/, 'net use Z: share /user:ci «{a14}»'),
  password('wpa_passphrase ', /wpa_passphrase (?:"[^"\n]{1,64}"|\S{1,64}) /y, 'wpa_passphrase Home «{a14}»'),
  commandFlag('nmcli', /(?:password|wifi-sec\.psk) /, 'nmcli dev wifi connect Home password «{a14}»'),
  commandFlag(
    'networksetup',
    /-setairportnetwork \S{1,8} (?:"[^"\n]{1,64}"|\S{1,64}) /,
    'networksetup -setairportnetwork en0 Home «{a14}»',
  ),
  commandFlag('mysqladmin', /password /, 'mysqladmin -u root password «{a14}»'),
  commandFlag('unlock-keychain,create-keychain', /-p /, 'security unlock-keychain -p «{a14}»'),
  commandFlag('hash-password', /--plaintext /, 'caddy hash-password --plaintext «{a14}»'),
  password(
    'openssl passwd ,mkpasswd ',
    /(?:openssl passwd|mkpasswd)(?: -(?:m|salt) \S{1,32}| -\w{1,6}){0,3} (?!-)/y,
    'openssl passwd -6 «{a14}»',
  ),
  password(
    '<<< ',
    /(?<=(?:sudo -S|--password-stdin|--with-token|secret (?:set|put|create))[^\n]{0,120})<<< /y,
    'sudo -S true <<< "«{a14}»"',
  ),
  chosenSecret(
    'secrets set ,secret set ,--from-literal',
    /(?:secrets? set|(?<=create secret [^\n]{0,300})--from-literal)[ =]\\?["']?(?![\w-]{0,64}(?:user|name|host|port|url|env|USER|NAME|HOST|PORT|URL|ENV))[\w.-]{1,64}=/y,
    'fly secrets set SESSION=«{a24}»',
  ),
  commandFlag(
    'kv put,vault write',
    /(?!user|name|host|port|url|role|polic|ttl)[\w.-]{1,64}=/,
    'vault kv put secret/db main=«{a14}»',
  ),
  password('encrypt_string ', /encrypt_string (?!-)/y, 'ansible-vault encrypt_string "«{a14}»"'),
  password('_auth=', /_AUTH=\\?["']?\w{1,32}[/:](?!\/)/y, 'NEO4J_AUTH=db/«{a14}»'),
  password('net user ', /net user \S{1,64} /iy, 'net user ci «{a14}» /add'),
  password('login ', /login \S{1,128}\s{1,16}password[ \t]{1,8}/y, 'machine example.com login ci password «{a14}»'),
  surePassword(
    'machine ,default login,default\n',
    /(?:machine [\w.-]{1,128}|default)\s{1,16}login \S{1,128}\s{1,16}password[ \t]{1,8}/y,
    'machine example.com\nlogin ci\npassword «{a14}»',
  ),
  secretToken(
    ' set ,authtoken ',
    /(?:(?<=config(?:ure)?) set \S{0,100}(?:key|token|secret|pass(?:word)?)["']?|authtoken) /iy,
    'aws configure set aws_secret_access_key «{a40}»',
  ),

  rulesFor('Credential', 'any')(
    'bundle_,bundle config',
    /BUNDLE_[A-Z\d_]{1,64}__[A-Z]{2,12} ?[:=] ?\\?["']?|bundle config (?:set )?(?:--\w{5,6} )?[\w-]{1,64}\.[\w.-]{2,64} /y,
    'BUNDLE_GEMS__EXAMPLE__COM: "«{l8}:{a12}»"',
    /[\w.@-]{1,64}:(?!\/\/)[\w+/=-]{6,256}/y,
  ),
  password('vault login ,> auth ', /vault login |> auth /iy, 'vault login «{a24}»'),
];
