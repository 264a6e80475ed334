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
  String.raw`(?<![\w-])(?<label>--[\w-]{2,40}|-\w*pass\w*)${GAP}(?!-)${WORD}`,
  String.raw`["'](?<label>[\w-]{2,60})["'](?:,\s*(?:default ?= ?)?(?<=(?:get|getenv|setdefault|fetch|add_argument|option)\(.{0,90})|[)\]] (?:or|\|\||\?\?) )${value("(?!)")}`,
  String.raw`\.(?<label>\w+) (?:or|\|\||\?\?) ${value("(?!)")}`,
  String.raw`\b(?<label>\w+) ?[=:] ?\x60(?<double>[^\x60\n$]{1,200})\x60(?=[;,]| ?\})`,
  String.raw`<(?<label>[\w-]{2,60})>(?<double>[^<\n]{1,200})</`,
  String.raw`://[\w.%+@-]*:(?<double>[^\s/"'\\]+)@[\w[$-]`,
  flagOf(String.raw`mysql\w*|mariadb[\w-]*|7za?|u?n?rar`, "-p", ""),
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

/** The values in the usual places of a password, whatever they look like. `isSecretName` tells which labels count. */
export function passwordsIn(text: string, isSecretName: (label: string) => boolean): Password[] {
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
