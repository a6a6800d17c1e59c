// What the words before a random value say about it. They are read as words, so that no syntax needs to be known.
import { wordSet } from '../../common/collections';

export interface Cue {
  /** `key` is a plain "key", which maps and lists have too. `account` is the id that goes with a secret. */
  says: 'secret' | 'key' | 'vendor' | 'account' | 'id';
  /** How many words stand between it and the value. */
  distance: number;
  /** It stands on the value's line, or just above a value that is being assigned or passed. */
  isAttached: boolean;
  /** The last words say whose key it is, as in "billing key". */
  isQualified: boolean;
}

const FARTHEST = 14;
/** A word for an id speaks only of the value that it labels. */
const FARTHEST_LABEL = 2;
const WORD = /[A-Z]{2,}(?![a-z])\d*|[A-Z]?[a-z]+\d*|[A-Z]\d*|\n/g;
const SECRET_WORD =
  /(?:secrets?|token|passw(?:or)?ds?|passphrase|credentials?|(?:api|app|access|auth|priv|private|secret|license)keys?)\d*$|^(?:o?auth\d?|authorization|authenticat(?:e|ion)|bearer|creds?|pass|pwd?|pat|psk|hmac|licen[cs]e|private|dsn|login|webhook|apitokens|contraseña|passwort|kennwort|senha|clave)$/;
const ID_WORD =
  /^(?:u?u?ids?|guid|oid|cid|sha\d*|md5|blake\d\w?|crc\d*|h1|hash(?:es)?|checksums?|digest|integrity|fingerprint|thumbprint|etag|mac|commits?|rev|revision|refs?|head|branch|tag|tree|parent|index|version|build|image|container|layer|file(?:name)?|path|dir|name|class|cache|cursor|nonce|iv|signature|trace|span|request|session|task|job|agent|run|address|addr|tx|transaction|wallet|mint|contract|public|pub|pubkey|publishable|certificate|cert|modulus|ssh|ed25519|nistp\d+|base64|alphabet|charset|chars|characters|digits|boundary|challenge|accept|verification|expected|serial)$/;
const HARMLESS_KIND =
  /^(?:public|pub|publishable|site|idempotency|cache|primary|foreign|partition|sort|row|object|s3|host|dedupe?|project|routing|page|next|continuation|pagination|cursor|sync|cancellation|gpg|pgp|socket|recv)$/;
const ACCOUNT_KIND = /^(?:client|app|application|consumer|key|access|secret|api|auth|token)$/;
const QUALIFIED_KEY = /(?:\b(?!the |for |with )[A-Za-z]{3,}[ _.-]?(?:[Kk]ey|KEY)|api|API)(?: is)?[^A-Za-z\n{]{1,8}$/;
const NEXT_ARGUMENT = /\w, ?["']$/;
const IS_GIVEN = /(?:[:=(,>|[{\\]|\bis|>[+-])[\s"'`+-]*$/;

/** The nearest word of `before` that says what a value at its end is. */
export function cueIn(before: string): Cue | undefined {
  const words = before.match(WORD)?.map((word) => word.toLowerCase()) ?? [];
  let distance = 0;
  let breaks = 0;
  for (let i = words.length - 1; i >= 0 && distance <= FARTHEST; i--) {
    if (words[i] === '\n') {
      if (++breaks > 3) break;
      continue;
    }
    const meaning = meaningOf(words[i]!, words[i - 1] ?? '');
    // Maps and lists do not write their keys as settings.
    const says = meaning === 'key' && /key=$/i.test(before) ? 'secret' : meaning;
    const isLabel = distance <= FARTHEST_LABEL && !NEXT_ARGUMENT.test(before);
    if (says && (says !== 'id' || isLabel))
      return {
        says,
        distance,
        isQualified: QUALIFIED_KEY.test(before),
        isAttached: breaks === 0 || ((breaks === 1 || distance <= 1) && IS_GIVEN.test(before)),
      };
    distance++;
  }
  return undefined;
}

function meaningOf(word: string, previous: string): Cue['says'] | undefined {
  const isKey = /^keys?\d*$/.test(word);
  if (isKey || SECRET_WORD.test(word)) {
    if (HARMLESS_KIND.test(previous)) return 'id';
    return isKey && !ACCOUNT_KIND.test(previous) && !meaningOf(previous, '') ? 'key' : 'secret';
  }
  if (word.endsWith('api') || word === 'access') return 'key';
  if (/^(?:client|app)id$|^sid$/.test(word)) return 'account';
  if (word === 'id' && (ACCOUNT_KIND.test(previous) || VENDORS.has(previous))) return 'account';
  if (word === 'hash' && SECRET_WORD.test(previous) && !/token|key/.test(previous)) return 'secret';
  if (ID_WORD.test(word)) return 'id';
  return VENDORS.has(word) || VENDORS.has(previous + word) ? 'vendor' : undefined;
}

/**
 * Services whose name alone says that a random value beside it is a credential. Names that are ordinary words are left
 * out, and so are code hosts, registries and big clouds, whose names mostly stand beside commits, digests and ids.
 */
const VENDORS = wordSet(`
  ai21 anthropic anyscale assemblyai baseten cerebras clarifai cohere coze dashscope deepgram deepinfra deepl deepseek
  elevenlabs firecrawl friendli gemini groq huggingface jina kagi langchain langfuse langsmith mistral moonshot ollama
  openai openrouter perplexity pinecone qdrant serpapi serper stabilityai tavily togetherai voyageai wandb weaviate zhipu

  aiven alibaba aliyun backblaze cloudflare cloudinary cloudsmith confluent contentful contentstack couchbase databricks
  datastax digitalocean dnsimple equinix exoscale fastly gandi godaddy heroku hetzner ibm ibmcloud imagekit influxdb
  linode mongodb namecheap netlify ngrok ovh planetscale porkbun rackspace scaleway scalingo snowflake storyblok supabase
  tailscale tencent turso upstash vercel vultr wasabi yandex

  appcenter appveyor artifactory bintray bitrise browserstack buildkite circleci codacy codeclimate codecov coveralls
  crowdin droneci gitea gitee jenkins jfrog lambdatest launchdarkly lokalise octopus percy postman rapidapi saucelabs
  snyk sonar sonarcloud sonarqube sourcegraph teamcity testingbot transifex travis travisci wakatime

  airbrake amplitude appdynamics appsflyer betterstack bugsnag coralogix datadog dynatrace fullstory grafana honeybadger
  honeycomb instana logdna loggly logz mixpanel newrelic opsgenie optimizely pagerduty papertrail pendo pingdom posthog
  raygun rollbar sentry splunk statuspage sumologic uptimerobot

  ably agora braze brevo clicksend convertkit customerio discord gitter infobip intercom iterable klaviyo mailchimp
  mailerlite mailgun mailjet mandrill mattermost messagebird nexmo nylas onesignal plivo postmark pubnub pushbullet
  pusher pushover sendbird sendgrid sendinblue sinch slack smtp2go sparkpost telegram telnyx twilio vonage webex

  adyen alchemy alpaca binance bitfinex bitmex bittrex braintree bscscan bybit chargebee coinbase coingecko
  coinmarketcap easypost etherscan finicity finnhub flutterwave freshbooks gocardless infura klarna kraken kucoin lob
  mollie moralis paypal paystack plaid poloniex quickbooks razorpay recurly shippo shopify squarespace squareup stripe
  xendit xero

  adobe airtable algolia asana atlassian auth0 bitly calendly canva clearbit clickup clockify confluence docusign dropbox
  eventbrite figma freshdesk freshservice hubspot jira jotform looker miro okta onelogin pandadoc pipedrive salesforce
  smartsheet surveymonkey todoist toggl trello typeform webflow wrike zendesk zoho

  abuseipdb accuweather adafruit apify beamer blynk censys diffbot etsy facebook flickr foursquare geoapify giphy
  greynoise imgur instagram ipdata ipinfo ipstack lastfm linkedin mapbox mapquest maxmind nasa newsapi nytimes omdb
  opencage openweather openweathermap pastebin pexels pixabay recaptcha reddit scraperapi scrapingbee securitytrails
  shodan spotify strava thingsboard tmdb tomtom truenas twitch twitter unsplash urlscan vimeo virustotal weatherapi
  weatherstack yelp youtube zerobounce

  abyssale aikido airbyte anypoint apifonica apilayer apimetrics apitemplate appfollow appointedd appoptics appsynergy
  arcjet asaas atera audd authress autoklose avaza aviationstack axonaut ayrshare bannerbear baremetrics beebole besnappy
  besttime bitbar bitcoinaverage bitwarden blazemeter blitapp blocknative bombbomb boostnote borgbase brandfetch
  browserbase browshot buddyns budibase bugherd buttercms caflou calendarific campayn capsulecrm chartmogul checkly
  cliengo cloudconvert cloudimage cloudmersive cloudsight freemius mailsac
`);
