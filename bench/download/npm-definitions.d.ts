// `@types/npmcli__config` leaves out the table of npm's options, which the package documents for this use.
declare module "@npmcli/config/lib/definitions/index.js" {
  import type Config from "@npmcli/config";

  const known: Pick<ConstructorParameters<typeof Config>[0], "definitions" | "shorthands" | "flatten">;
  export default known;
}
