export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --soft: #57606a; --line: #d0d7de; --panel: #f6f8fa;
  --accent: #0757ba; --leak: #ffd2cf; --rest: #ffe9dc; --clean: #cdf2d6; --blocked: #d3e9ff; --damaged: #eedcff;
  --doubt: #fff1b8; --mark: #ffdf5d; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --ink: #e8edf2; --soft: #a3adb8; --line: #343c46; --panel: #181e26; --accent: #74b6ff;
    --leak: #74211f; --rest: #57321c; --clean: #164a28; --blocked: #153e6b; --damaged: #4b2d78; --doubt: #54460c; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
main { padding: 1rem 1.5rem 3rem; }
h1 { margin: 0 0 .25rem; font-size: 1.5rem; }
h2 { margin: 1.5rem 0 .5rem; font-size: 1.15rem; overflow-wrap: anywhere; }
h3 { margin: 1.1rem 0 .3rem; font-size: 1rem; }
h4 { margin: .6rem 0 .15rem; font-size: .85rem; overflow-wrap: anywhere; }
p { margin: .25rem 0; overflow-wrap: anywhere; }
small, .soft { color: var(--soft); font-weight: normal; }
small { display: block; }
:focus-visible { outline: 3px solid var(--accent); outline-offset: -2px; }
button, select, input { font: inherit; color: inherit; }
select, input[type=search], .plain { padding: .2rem .5rem; border: 1px solid var(--soft); border-radius: 4px; background: var(--panel); }
button { cursor: pointer; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .6rem; text-align: left; }
.scores tr { border-bottom: 1px solid var(--line); }
.scores th, .scores td { white-space: nowrap; }
.bar { display: inline-block; width: 2.5rem; height: .7rem; margin-right: .5rem; border: 1px solid var(--soft); }
.bar span { display: block; height: 100%; background: var(--accent); }
.filters { display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center; margin-bottom: .5rem; }
.matrix thead th { position: sticky; top: 0; background: var(--page); font-size: .85rem; vertical-align: bottom; }
.matrix tbody th { font: .85rem ui-monospace, monospace; white-space: nowrap; }
.matrix .family th, .matrix .family td { padding: .6rem .4rem .1rem; font: 600 .9rem system-ui, sans-serif; }
.matrix .family td { color: var(--soft); font-weight: normal; }
.matrix td { padding: 1px; }
.cell { padding: .2rem .4rem; border: 0; border-radius: 3px; background: var(--panel); font: .8rem ui-monospace, monospace; text-align: left; white-space: pre; }
td .cell { width: 100%; scroll-margin-top: 5rem; }
.cell[data-verdict=leak] { background: var(--rest); font-weight: 700; }
.cell[data-verdict=leak].sent { background: var(--leak); }
.cell[data-verdict=clean] { background: var(--clean); }
.cell[data-verdict=blocked] { background: var(--blocked); }
.cell[data-verdict=damaged] { background: var(--damaged); font-weight: 700; }
.cell[data-verdict=broken], .cell[data-verdict=inconclusive] { background: var(--doubt); font-style: italic; }
.cell.costly { background-image: repeating-linear-gradient(135deg, transparent 0 6px, var(--damaged) 6px 12px) !important; }
.cell.changed { box-shadow: inset 0 0 0 2px var(--ink); }
.changes button { padding: 0; border: 0; background: none; color: var(--accent); text-decoration: underline; text-align: left; }
dialog { width: min(60rem, 94vw); padding: 1rem 1.5rem 1.5rem; border: 1px solid var(--soft); border-radius: 8px; background: var(--page); color: inherit; }
dialog::backdrop { background: #000a; }
dialog header { display: flex; justify-content: space-between; align-items: start; gap: 1rem; }
dialog h2 { margin-top: 0; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; font-size: .9rem; }
dt { color: var(--soft); }
dd { margin: 0; overflow-wrap: anywhere; }
pre { margin: 0; padding: .4rem .6rem; border-radius: 4px; background: var(--panel); font: .8rem/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
mark { background: var(--mark); color: #000; font-weight: 700; text-decoration: underline; }
`;
