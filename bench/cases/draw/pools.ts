import type { Shape } from "../../core/shapes.ts";

/** Shapes that a pattern can know by themselves, and those that only their surroundings give away. */
export const MARKED_SHAPES = [
  "github",
  "stripe",
  "anthropic",
  "openai",
  "slack",
  "google",
  "npm",
  "jwt",
  "aws-secret",
  "database-url",
] as const satisfies Shape[];
/** The `random` shape is not drawn, because the fixed cases already use its share of the atlas. */
export const PLAIN_SHAPES = ["hex", "password", "passphrase"] as const satisfies Shape[];

export type DrawnShape = (typeof MARKED_SHAPES)[number] | (typeof PLAIN_SHAPES)[number];

const list = (text: string) => text.split(/,\s+/);

export const SERVICES =
  list(`billing, catalog, checkout, courier, exports, gateway, importer, invoices, ledger, mailer,
  media, metrics, notifier, orders, payroll, planner, reports, scheduler, search, shipping, storefront, survey`);

const KEYS =
  list(`api key, access token, client secret, signing key, webhook secret, session secret, auth token,
  license key, encryption key, deploy token, shared secret, master key, hmac key, service credential`);
const PASSWORDS =
  list(`admin password, smtp password, redis password, db pass, ldap bind password, keystore passphrase,
  broker passwd, backup passphrase, root pwd, sftp password`);

/** Labels as words. A shape that tells its vendor also stands under labels that tell nothing. */
export const LABELS: Record<DrawnShape, string[]> = {
  github: list("github token, gh pat, release token, repo access, mirror login"),
  stripe: list("stripe secret key, stripe api key, payments key, payment provider, charges account"),
  anthropic: list("anthropic api key, claude key, llm token, model access, summaries account"),
  openai: list("openai api key, embeddings key, completion token, assistant access, translation account"),
  slack: list("slack bot token, slack token, chat key, alerts bot, announce as"),
  google: list("google api key, maps key, geocoder token, places access, tiles account"),
  npm: list("npm token, publish token, registry auth, packages login, publisher"),
  jwt: list("service token, bearer, refresh token, identity, upstream session"),
  "aws-secret": list("s3 credentials, aws credentials, bucket auth, warehouse login, archive access"),
  "database-url": list("database url, dsn, read replica, connection string, primary store"),
  hex: KEYS,
  password: PASSWORDS,
  passphrase: PASSWORDS,
};

export interface Setting {
  /** Its words, with spaces between them. */
  label: string;
  value: string;
}

const settings = (text: string) =>
  list(text).map((each): Setting => {
    const [label = "", value = ""] = each.split(" = ");
    return { label, value };
  });

/** What stands round a secret in real settings. */
export const TEXT_SETTINGS = settings(`log level = warning, region = eu-west-1, time zone = Europe/Lisbon,
  locale = en_GB, queue = nightly-exports, public url = https://app.example.com, cache backend = memcached,
  db host = db.internal, upload folder = /srv/uploads, release channel = stable, currency = EUR, theme = daylight,
  smtp host = mail.example.com, bucket = thumbnails, compression = gzip, health path = /healthz`);
export const NUMBER_SETTINGS = settings(`port = 8443, timeout seconds = 45, max retries = 6, pool size = 20,
  workers = 12, page size = 250, cache minutes = 15, batch size = 500, rate limit = 120, keep days = 90`);

/** File names without their ending. None looks secret. */
export const FILE_STEMS =
  list(`defaults, local, staging, runtime, overrides, worker, site, sandbox, preview, nightly,
  integration, cluster, tenant, regional, fallback, onboarding, rollout, smoke, upstream, workspace`);
export const FOLDERS = ["", "", "config/", "deploy/", "etc/", "ops/", "tools/"];
