import { useRef, useState } from "preact/hooks";

/** A text with a button that copies it. */
export function Copyable({ text }: { text: string }) {
  const [status, setStatus] = useState("");
  const block = useRef<HTMLPreElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setStatus("Copied.");
    } catch {
      // A page that is served without TLS has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setStatus("The browser refused. The text is selected, so copy it with the keyboard.");
    }
  }
  return (
    <div class="copyable">
      <pre ref={block}>{text}</pre>
      <button type="button" onClick={copy}>
        Copy
      </button>
      <small role="status">{status}</small>
    </div>
  );
}
