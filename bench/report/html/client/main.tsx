import { render } from "preact";
import type { PageData } from "../data.ts";
import { readIsland } from "./island.ts";
import { Report } from "./report.tsx";

const data = readIsland<PageData>("data");
const main = document.querySelector("main");
if (data && main) {
  main.replaceChildren();
  render(<Report data={data} />, main);
}
