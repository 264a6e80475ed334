const CRASH = [
  /\b(?:Type|Reference|Syntax|Range|Import|ModuleNotFound)Error\b/,
  /\b(?:EROFS|EACCES|ENOENT|ENOSPC|EPERM)\b/,
  /^Traceback \(most recent call last\)|^panic: |^goroutine \d+ \[/m,
  /can't open file|cannot open |No such file or directory|Read-only file system|command not found/i,
  /: (?:line )?\d+: (?:syntax error|unexpected EOF|Bad substitution|.*Illegal option)/i,
  /^usage: |^(?:jq|grep|awk|sed|ls|npm)(?::| error| ERR!) |^error: (?:Failed to|unexpected argument)/im,
  /(?:unknown|unrecognized|invalid|illegal) (?:option|flag|argument)|flag provided but not defined/i,
  /is not a function|is not defined|undefined is not an object|Cannot find (?:module|package)/,
];

/**
 * A shell with a syntax error, a program with a wrong flag and a Go panic all exit with 2, the status of a refusal.
 * A plugin refuses by throwing, as it does when it crashes. Only the text tells them apart.
 */
export function looksLikeCrash(message: string): boolean {
  const start = message.slice(0, 4000);
  return CRASH.some((pattern) => pattern.test(start));
}
