export const VIEWS = ["Text", "JSON", "XML", "Table", "Hex", "Image"] as const;
export type View = (typeof VIEWS)[number];

/** Content that is read in parts. */
export interface Content {
  /** Differs whenever the bytes may differ. */
  key: string;
  size: number;
  attributes: Record<string, string>;
  read: (start: number, end: number) => Promise<Uint8Array<ArrayBuffer>>;
}

// SVG is XML here: as an image it could be opened as a page, and run its scripts.
const BY_NAME: [View, RegExp][] = [
  ["JSON", /json/],
  ["XML", /(?<![a-z])(xml|svg)$/],
  ["Table", /csv|tsv|tab-separated/],
  ["Image", /^image\/|^(png|jpe?g|gif|webp|avif|bmp)$/],
];

/** The view to open with: by MIME type, else by file name, else by the first bytes. */
export function likelyView({ attributes }: Content, start: Uint8Array): View {
  const names = [attributes["mime.type"]?.split(";")[0], attributes.filename?.match(/\.(\w+)$/)?.[1]];
  for (const name of names) {
    const found = BY_NAME.find(([, pattern]) => pattern.test(name?.toLowerCase() ?? ""));
    if (found) return found[0];
  }
  const head = start.subarray(0, 512);
  if (head.includes(0)) return "Hex";
  const text = new TextDecoder().decode(head);
  if (/^\s*(\{\s*"|\[\s*[{["])/.test(text)) return "JSON";
  return text.startsWith("<?xml") ? "XML" : "Text";
}
