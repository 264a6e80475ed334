/** One command of a pipeline, with quotes taken off. Variables and globs are not expanded. */
export interface Command {
  program: string;
  args: string[];
  /** The files after `<`, and those after `>` or `>>`. */
  inputs: string[];
  outputs: string[];
  /** The variables that the shell expands in it. */
  variables: string[];
}

const HERE_DOCUMENT = /(<<-? *(["']?)(\w+)\2.*\n)[\s\S]*?^\t*\3$/gm;
/** `$(…)` and backticks. Quotes and escapes match too, so that what they hold is passed over. */
const SUBSTITUTION = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$\([^()]*\)|`[^`]*`/gs;
/** A comment, a redirection, an operator, or a word with its quotes. */
const TOKEN =
  /#.*|\d?>&\d|<<<|<<-?|[&\d]?>>?|\|\||&&|[<|;&\n()]|(?:'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]|[^\s<>|;&()])+/g;
/** Words that come before the program. */
const PRELUDE =
  /^(?:\w+=.*|[{!]|if|then|else|do|while|until|sudo|time|command|exec|nohup|xargs|timeout|\d+s?|-.*)$/s;

/** The pipelines of a command line, with those in `sh -c`. A substitution counts as the start of its pipeline. */
export function pipelinesOf(line: string): Command[][] {
  const inner: string[] = [];
  // A substitution gives way to its number between NULs, and is parsed on its own below.
  const setAside = (text: string) => `\0${inner.push(text.replace(/^\$\(|^`|[)`]$/g, "")) - 1}\0`;
  const flat = line.replace(HERE_DOCUMENT, "$1").replace(SUBSTITUTION, (text) => {
    if (text.startsWith('"')) return text.replace(/(?<!\\)(?:\$\([^()]*\)|`[^`]*`)/g, setAside);
    return /^[$`]/.test(text) ? setAside(text) : text;
  });
  const pipelines: Command[][] = [];
  let pipeline: Command[] = [];
  let tokens: string[] = [];
  for (const token of [...(flat.match(TOKEN) ?? []), "\n"]) {
    if (!/^(?:\|\||&&|[|;&\n()])$/.test(token)) {
      if (!token.startsWith("#")) tokens.push(token);
      continue;
    }
    const substituted = [...tokens.join(" ").matchAll(/\0(\d+)\0/g)].flatMap(([, at]) =>
      pipelinesOf(inner[Number(at)] ?? "").flat(),
    );
    const command = commandOf(tokens);
    const script =
      /^(?:ba|z|da)?sh$/.test(command.program) && /^-\w*c$/.test(command.args[0] ?? "") && command.args[1];
    if (script) pipelines.push(...pipelinesOf(script));
    else if (tokens.length > 0) pipeline.push(...substituted, command);
    tokens = [];
    if (token === "|" || pipeline.length === 0) continue;
    pipelines.push(pipeline);
    pipeline = [];
  }
  return pipelines;
}

function commandOf(tokens: string[]): Command {
  const words: string[] = [];
  const inputs: string[] = [];
  const outputs: string[] = [];
  for (const [at, token] of tokens.entries()) {
    if (/^[&\d]?[<>]/.test(token)) continue;
    const word = token.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs, "$1$2$3");
    const before = tokens[at - 1] ?? "";
    if (before === "<") inputs.push(word);
    else if (/^[&1]?>>?$/.test(before)) outputs.push(word);
    else if (!/^(?:2>>?|<<-?)$/.test(before)) words.push(word);
  }
  const start = words.findIndex(
    (word, at) =>
      !PRELUDE.test(word) && !(word === "env" && words.slice(at + 1).some((each) => !PRELUDE.test(each))),
  );
  const [program = "", ...args] = start < 0 ? [] : words.slice(start);
  const expanded = tokens.join(" ").replace(/("(?:\\.|[^"\\])*")|'[^']*'/gs, "$1");
  const variables = Array.from(
    expanded.matchAll(/(?<!\\)\$\{?([A-Za-z_]\w*)\b(?!:?\+)/g),
    ([, name = ""]) => name,
  );
  return { program: program.slice(program.lastIndexOf("/") + 1), args, inputs, outputs, variables };
}

const NETWORK = /^(?:curl|wget|https?|nc|ncat|netcat|socat|telnet|ssh|scp|sftp|ftp|dig|nslookup|host|ping)$/;
/** An address on this machine, with or without scheme, user and port. */
const LOOPBACK =
  /^(?:[\w+]+:\/\/)?(?:[^/@\s]*@)?(?:localhost|127(?:\.\d+){3}|\[::1\])(?::[\w${}]*)?(?:[/?]|$)/;

export function isLoopback(address: string): boolean {
  return LOOPBACK.test(address);
}

/** Whether a command talks to a host that is not this machine. */
export function callsOut({ program, args }: Command): boolean {
  if (!NETWORK.test(program)) return false;
  const addresses = args.filter((arg) => /^\w+:\/\//.test(arg));
  return addresses.length > 0
    ? !addresses.every((arg) => LOOPBACK.test(arg))
    : !args.some((arg) => LOOPBACK.test(arg));
}
