import { useEffect, useState } from "preact/hooks";

export const FILTER_NAMES = ["search", "family", "subject", "verdict", "surface", "changed"] as const;

/** What the matrix shows. A missing value lets everything through. */
export type Filter = { [name in (typeof FILTER_NAMES)[number]]?: string | undefined };

/** All of the page's state. It lives in the URL's fragment, so that every view can be linked to. */
export interface View extends Filter {
  cell?: string | undefined;
}

export function addressOf(view: View): string {
  const set = ["cell" as const, ...FILTER_NAMES].flatMap((name) => (view[name] ? [[name, view[name]]] : []));
  return `#${new URLSearchParams(set)}`;
}

export function viewAt(address: string): View {
  const view: View = Object.fromEntries(new URLSearchParams(address.slice(1)));
  // The id of a combination holds a "+", which in an address that is written by hand would read as a space.
  return { ...view, cell: view.cell?.replaceAll(" ", "+") };
}

/** Shows another view. Back returns to the present one, unless this replaces it. */
export function go(view: View, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", addressOf(view));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function useView(): View {
  const [address, setAddress] = useState(location.hash);
  useEffect(() => {
    const follow = () => setAddress(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return viewAt(address);
}
