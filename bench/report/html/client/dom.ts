type Child = Node | string | false | undefined;

/** Makes an element. A string among its children becomes a text node, never markup. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export function tableOf(headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = h(
    "tr",
    {},
    headings.map((name) => h("th", { scope: "col" }, name)),
  );
  return h(
    "div",
    { class: "scroll" },
    h("table", { class: "scores" }, h("thead", {}, head), h("tbody", {}, rows)),
  );
}

export function readIsland<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null") as T;
}

export function nameOf([subject, ...detail]: string[]): Child[] {
  return [subject, detail.length > 0 && h("small", {}, detail.join(" "))];
}
