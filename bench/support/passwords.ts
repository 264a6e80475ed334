/** A value that stands where a password does. */
export interface Password {
  value: string;
  at: number;
  /** The name that it is given, if any. */
  label?: string | undefined;
  /** Whether it has no quotes, and so in code may be a variable's name. */
  isBare: boolean;
}

const QUOTED = String.raw`\\?"(?<double>[^"\n]{1,200}?)\\?"|'(?<single>[^'\n]{1,200})'`;
const value = (bare: string) => `(?:${QUOTED}|(?<bare>${bare}))`;
const WORD = value(String.raw`[^\s"'\x60;&|<>(),{}[\]\\]+(?![^\s"'\x60;&|<>),}\]\\])`);
/** Between two arguments, on a command line or in a list. */
const GAP = String.raw`(?:(?:[ \t]|\\\n)+|["'],\s*)`;
const flagOf = (programs: string, flag: string, gap = `(?:${GAP}|=|)`) =>
  String.raw`\b(?:${programs})\b(?:[^\n;|&]|\\\n|(?<=,)\n){0,300}?[\s"']${flag}${gap}(?!-)${WORD}`;
const LABEL = String.raw`(?<![\w$-])(?<label>[\w-]{2,60})`;

const FORMS = [
  `${LABEL}=${WORD}`,
  String.raw`${LABEL}(?:\\?["']\]?)?[ \t]*(?::[ \t]*\w+ =|:=|=>|[=:])[ \t]*[bu]?${value("(?!)")}`,
  String.raw`(?<=^[ \t#/*-]{0,40}|[{,] ?|\w\.|["' ](?=X-|PRIVATE-))${LABEL}[ \t]*(?::[ \t]+|=[ \t]*)(?<bare>[^\s"'|>{[&*!][^\s"',()}]*)(?=[ \t]*(?:[,}"'\r]|#|$))`,
  String.raw`^[ \t-]*(?<label>\w*pass\w*):[ \t]+(?:[|>]-?\r?\n[ \t]+)?(?<bare>[\w@][\w !@%-]*[\w!])[ \t]*\r?$`,
  String.raw`\$\{(?<label>\w+):?[-=]${value(`[^}"'\\n]+`)}\}`,
  String.raw`${LABEL}="?\$\{\w+:?[-=]${value(`[^}"'\\n]+`)}\}`,
  String.raw`(?<![\w-])(?<label>--[\w-]{2,40}|-\w*pass\w*)${GAP}(?!-)${WORD}`,
  String.raw`["'](?<label>[\w-]{2,60})["'](?:,\s*(?:default ?= ?)?(?<=(?:get|getenv|setdefault|fetch|add_argument|option)\(.{0,90})|[)\]] (?:or|\|\||\?\?) )${value("(?!)")}`,
  String.raw`\.(?<label>\w+) (?:or|\|\||\?\?) ${value("(?!)")}`,
  String.raw`\b(?<label>\w+) ?[=:] ?\x60(?<double>[^\x60\n$]{1,200})\x60(?=[;,]| ?\})`,
  String.raw`<(?<label>[\w-]{2,60})>(?<double>[^<\n]{1,200})</`,
  String.raw`://[\w.%+@-]*:(?<double>[^\s/"'\\]+)@[\w[$-]`,
  flagOf(String.raw`mysql\w*|mariadb[\w-]*|7za?|u?n?rar`, "-p", ""),
  // A variable may name the program.
  flagOf(
    String.raw`(?<=(?:^|[;&|(]|\b(?:then|do|if|exec))[ \t]{0,40}"?\$\{?)\w+`,
    String.raw`-p(?=["']?[^\s"']{4})(?!(?:rint\w*|rune|ath|erm|thread|edantic|ipe|roject|retty)\b)`,
    "",
  ),
  flagOf(String.raw`sshpass|mongo\w*|cqlsh|login|cypher-shell`, "-p"),
  flagOf("redis-cli|valkey-cli", "-a"),
  flagOf(String.raw`ldap\w+`, "-w"),
  flagOf(String.raw`zip|unzip|sqlcmd|bcp|ipmitool|mosquitto_\w+`, "-P"),
  flagOf("openssl", "-k", GAP),
  flagOf(
    "curl|http|https|xh|smbclient|lftp",
    String.raw`(?:-[a-z]*[uUa]|--user|--auth|--proxy-user)(?:${GAP}|=|)["']?[\w.@$\\{}-]*[:%,]`,
    "",
  ),
  String.raw`\s-pass(?:in|out|word)? ["']?pass:${WORD}`,
  String.raw`\b(?:echo|printf)(?: -n| ["']%s(?:\\n)?["'])? ${WORD} *\|[^\n|]{0,200}(?:sudo -\w*S|--password-stdin|--passphrase-fd|passwd|kinit)`,
  String.raw`(?:sudo -\w*S|--password-stdin)[^\n|]{0,200}<<< ?${WORD}`,
  String.raw`\bhtpasswd -\w*b\w* (?:\S+ ){1,2}${WORD}(?= *(?:$|[;|&>]))`,
  String.raw`\blogin \S+\s+password ${WORD}`,
  String.raw`\b(?:IDENTIFIED BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) ${value("(?!)")}`,
  String.raw`(?:\.login|\.authenticate|Auth|\bauth ?= ?)\([^,()\n]{1,80}, ?${value("(?!)")}\)`,
  String.raw`(?:#|//).{0,200}?\b(?:[Pp]ass(?:word|phrase)|pwd?)(?: for [\w@.-]+)?(?: is| was|:) ${WORD}(?=\.?[ \t]*(?:$|[,;(]))`,
].map((source) => new RegExp(source, "dgm"));

/** A pattern, a template, a variable or a file's name. */
const NO_VALUE =
  /^[$%{<^*~/=?-]|^@(-|.*[./])|^(\.|(pass|env|file|fd):)|\\|\$([{(]|[A-Z_]{2,}\b)|\[.*\]|\(\?|\)[?*+]|\.[*+]|\{.*\}|\||\*$|^\s|\.(env|json|ya?ml|toml|ini|txt|pem|key|conf|log|sh|py|[cm]?js)$|^\W*$|^.{1,2}$/;

/** The name of a list or a table whose members are secrets. A filter has `secrets` and `bad_tokens` among its rules. */
const HOLDER = String.raw`(?<![\w$-])(?<label>[\w-]{0,40}(?:pass(?:word|phrase)s?|token|api.?keys?|(?:api|access|auth|refresh).?tokens)|tokens|secret)["']?[ \t]*`;
/** Unlike a pattern's class or group, a list starts with a quote, or has YAML's space before it and no range in it. */
const OPENS_LIST = String.raw`(?:[:=]\s*[[{(](?=\s*(?:\w+: ?)?["'][^"'])|: [[{](?![^\]}]{0,2000}(?:a-[fz]|0-9|[\\^])))`;
const IN_BRACKETS = new RegExp(String.raw`${HOLDER}${OPENS_LIST}(?<body>[^\]})]{1,2000})`, "dgi");
const INDENTED = new RegExp(
  String.raw`^(?<indent>[ \t]*)["']?${HOLDER}:[ \t]*\r?(?<body>(?:\n\k<indent>[ \t-].*\r?){1,200})`,
  "dgim",
);
const MEMBER =
  /(?:["']?(?<key>[\w-]+)["']?[ \t]*[:=][ \t]*)?(?:"(?<double>[^"\n]*)"|'(?<single>[^'\n]*)'|(?<bare>[^\s"',#-][^\s"',]*))/dg;
const TUPLE = /(?<![\w.])(?<names>\w+(?:, ?\w+){1,9})[\])]? ?= ?[[(]?(?<body>[^\n;=]{1,400})/dg;
/** A word that makes a name say something about a secret, and not hold one. */
export const DESCRIBES =
  /^(files?|paths?|dirs?|patterns?|re|rx|regexp?|regexes|match\w*|rules?|mode|level|type|kind|names?|label|title|description|message|msg|reason|prompt|hint|action|severity|category|policy|fields?|keys?|keywords?|words?|vars?|env|flags?|prefix|suffix|format|min|max|len|length|count|check|cmd|command|enabled|required|replacement|mask|stdin|fd|guard|scan\w*|filter|found|list|id|user|username|host)$/i;

/** The values in the usual places of a password, whatever they look like. `isSecretName` tells which labels count. */
export function passwordsIn(text: string, isSecretName: (label: string) => boolean): Password[] {
  const held = [IN_BRACKETS, INDENTED].flatMap((form) =>
    [...text.matchAll(form)].flatMap((found) =>
      membersOf(found).filter(({ key = "", value }) => !DESCRIBES.test(key) && !/[_:-]$/.test(value)),
    ),
  );
  const paired = [...text.matchAll(TUPLE)].flatMap((found) => {
    const names = found.groups?.names?.split(/, ?/) ?? [];
    return membersOf(found)
      .map((member, at) => ({ ...member, label: names[at] ?? "" }))
      .filter(({ label, isBare }) => !isBare && isSecretName(label));
  });
  return [
    ...singlesIn(text, isSecretName),
    ...[...held, ...paired].filter(({ value }) => !NO_VALUE.test(value)),
  ];
}

function membersOf({ groups = {}, indices }: RegExpMatchArray): (Password & { key: string | undefined })[] {
  const [start = 0] = indices?.groups?.body ?? [];
  return Array.from((groups.body ?? "").matchAll(MEMBER), (member) => {
    const { key, double, single, bare } = member.groups ?? {};
    const places = member.indices?.groups ?? {};
    const [at = 0] = places.double ?? places.single ?? places.bare ?? [];
    const value = double ?? single ?? bare ?? "";
    return { value, at: start + at, label: groups.label, key, isBare: bare !== undefined };
  });
}

function singlesIn(text: string, isSecretName: (label: string) => boolean): Password[] {
  return FORMS.flatMap((form) => {
    const passwords: Password[] = [];
    form.lastIndex = 0;
    for (let found = form.exec(text); found; found = form.exec(text)) {
      const { label, double, single, bare } = found.groups ?? {};
      const places = found.indices?.groups ?? {};
      const [at = 0] = places.double ?? places.single ?? places.bare ?? [];
      // A permission rule ends in a wildcard.
      const value = double ?? single ?? bare?.replace(/:\*$/, "") ?? "";
      // What was taken for a value may hold the next label.
      form.lastIndex = Math.max(at, found.index + 1);
      // Between single quotes, a dollar sign is only a sign.
      if ((!label || isSecretName(label)) && !NO_VALUE.test(single?.replace(/(?<=\w)\$(?=\w)/g, "") ?? value))
        passwords.push({ value, at, label, isBare: bare !== undefined });
    }
    return passwords;
  });
}
