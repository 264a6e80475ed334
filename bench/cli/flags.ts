import { type Command, Option } from "commander";
import type { RunOptions } from "../options/options.ts";
import { ALL_OPTIONS, defaultTextOf, type OptionDefinition, optionValue } from "../options/table.ts";

/** Adds the flag of each option in the table that `wanted` picks. */
export function addOptionFlags(command: Command, wanted = (_: OptionDefinition) => true): Command {
  for (const [, option] of ALL_OPTIONS) if (wanted(option)) command.addOption(flagOf(option));
  return command;
}

export function flagOf(option: OptionDefinition): Option {
  const { flag, argument, help, parse } = option;
  const fallback = defaultTextOf(option);
  const made = new Option(
    argument ? `${flag} <${argument}>` : flag,
    fallback ? `${help} (default: ${fallback})` : help,
  );
  return parse ? made.argParser((text, earlier) => parse(text, earlier as never)) : made;
}

/** The options among the flags that commander has parsed. `resolveOptions` checks their values. */
export function optionsOf(flags: object): RunOptions {
  return Object.fromEntries(
    ALL_OPTIONS.flatMap(([name, { flag }]) => {
      const option = new Option(flag);
      const value = optionValue(flags, option.attributeName());
      // For a `--no-` flag that was not given, commander fills in `true`.
      return value === undefined || (option.negate && value) ? [] : [[name, value]];
    }),
  );
}
