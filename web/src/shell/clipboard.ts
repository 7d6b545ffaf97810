/** The system's clipboard. A page that a proxy serves over plain HTTP has none. */
export function systemClipboard(): Clipboard {
  if (!isSecureContext) throw new Error("Browsers let a page use the clipboard only over HTTPS.");
  return navigator.clipboard;
}
