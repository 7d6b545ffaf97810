import { useMemo } from "react";
import { CodeView } from "../editor/CodeView";

const ROW = 16;
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const PRINTED = HEX.map((_, byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : "."));

export function hexDump(bytes: Uint8Array, offset: number): string {
  const lines = [];
  for (let at = 0; at < bytes.length; at += ROW) {
    const row = Array.from(bytes.subarray(at, at + ROW));
    const address = (offset + at).toString(16).padStart(8, "0");
    const digits = row.map((byte) => HEX[byte]).join(" ");
    lines.push(`${address}  ${digits.padEnd(ROW * 3)} ${row.map((byte) => PRINTED[byte]).join("")}`);
  }
  return lines.join("\n");
}

export function HexView({ bytes, offset }: { bytes: Uint8Array; offset: number }) {
  return <CodeView label="Content" text={useMemo(() => hexDump(bytes, offset), [bytes, offset])} grid />;
}
