import { hashOf, kept, Recent } from '../../common/collections';
import type { Expectation } from './plausibility';

export interface SecretName {
  kind: string;
  expectation: Expectation;
  /** In a .env file, people make such a value up as they do a password. */
  mayBeChosen?: boolean;
}

/** Every secret name holds one of these. */
export const NAME_KEYWORDS =
  'pass pw secret token key auth cred phpsess jsess net_sess salt pepper psk _pat _pin t.sid t_sid mnemonic seed jwt bearer hmac accessid access_id reporter_id client_id clientid _session senha kennwort wachtwoord contrasena'.split(
    ' ',
  );

const HAS_KEYWORD = new RegExp(
  NAME_KEYWORDS.map((keyword) => keyword.replace(/^_/, '').replaceAll('_', '.?')).join('|'),
  'i',
);

// Tried in order on the name in snake case. The first that matches decides; null means no secret.
const NAMES: [RegExp, SecretName | null][] = [
  [
    /(?:^|_)(?:public|pub|publishable|site|idempotency|cache|primary|foreign|partition|sort|row|object|s3|host|dedupe?|project|ipns|routing)_?keys?$/,
    null,
  ],
  [
    /(?:page|next|continuation|pagination|cursor|sync|cancellation)_?token$|(?:by|com|sur|first_|second_|render_)pass$/,
    null,
  ],
  [
    /pass_?(?:wor[dt]|wd|phrase|code)$|(?:^|_|db|ssh|store|key|smtp|require|admin|root|user)pass$|pwd$|(?:^|_|root|bind)pw$|(?:^|_)psk$|_pin$|masterauth$|senha$|kennwort$|wachtwoord$|contrasena$|mot_de_passe$/,
    { kind: 'Password', expectation: 'password' },
  ],
  [/mnemonic$|seed_phrase$/, { kind: 'Recovery phrase', expectation: 'password' }],
  [
    /(?:secret(?:_?access)?(?:_?key)?|secret_key_base|secret_id)$/,
    { kind: 'Secret', expectation: 'token', mayBeChosen: true },
  ],
  [
    /(?:api|access|account|app|application|auth|client|consumer|encryption|license|master|private|priv|service|role|shared|signing|subscription|admin|deploy|write|ingest|integration|security|validation|decryption|crypto|aes|hmac|jwt|server|sdk|developer|licence)_?key$/,
    { kind: 'API key', expectation: 'token' },
  ],
  [/token$|_pat$|(?:^|_)(?:jwt|bearer)$/, { kind: 'Token', expectation: 'token' }],
  [
    /(?:^|_)(?:auth|authorization|creds?|credentials?|salt|pepper|hmac)$/,
    { kind: 'Credential', expectation: 'random' },
  ],
  [
    /(?:php|j|asp_net_)sess(?:ion)?_?id$|connect_sid$|^[a-z_]+_session$/,
    { kind: 'Session cookie', expectation: 'random' },
  ],
  [
    /(?:^|_)(?:keys?|tokens|secrets|passwords|access_?id|test_reporter_id|client_?id)$/,
    { kind: 'Key', expectation: 'random' },
  ],
  [
    /_(?:id|ids|uuid|name|file|path|dir|url|uri|arn|hash|sha\d*|digest|fingerprint|ref|type|address|at|version|prefix)$/,
    null,
  ],
  [
    /(?:^|_)(?:passw(?:or)?d|secret|token)_(?:for_[a-z\d_]+|admin|root|db|user)$/,
    { kind: 'Secret', expectation: 'token', mayBeChosen: true },
  ],
  [/(?:^|_)(?:password|secret|token|api_?key|private_key)_[a-z\d]+$/, { kind: 'Secret', expectation: 'random' }],
];

const QUALIFIERS =
  /(?:_(?:value|data|b64|base64|hex|str|string|plain|text|raw|prod|production|eu|us|local|dev|staging|live|old|new|confirm|confirmation|v\d)|_?\d{1,3}){1,3}$/;

/** The same few names come up in every record. */
const classified = new Recent<number, SecretName | null>();

/** What a variable, flag or field of this name would hold, if that is a secret. */
export function classifyName(name: string): SecretName | null {
  if (name.length > 128) return null;
  return kept(classified, hashOf(name), () => {
    const words = HAS_KEYWORD.test(name) ? snakeCase(name).replace(QUALIFIERS, '') : '';
    return NAMES.find(([pattern]) => pattern.test(words))?.[1] ?? null;
  });
}

export function snakeCase(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}
