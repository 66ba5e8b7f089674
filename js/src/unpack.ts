import { inflateSync } from "fflate/browser";

/** Compiles deflated code in Base64. The platform's own inflater would need an `await`. */
export function unpack(text: string): WebAssembly.Module {
  const symbols = atob(text);
  const packed = new Uint8Array(symbols.length);
  for (let at = 0; at < packed.length; at++) packed[at] = symbols.charCodeAt(at);
  return new WebAssembly.Module(inflateSync(packed));
}
