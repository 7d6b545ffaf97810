import { useEffect, useState } from "react";
import { apiUrl, type Schema } from "../../api/client";
import type { Content } from "../../content/views";

const MOST_KEPT = 500;
const CONTENT_BYTES = 16 << 10;

/** A FlowFile can pass more than once, so each sighting has an id of its own. */
export type Sighting = Schema<"TappedFlowFileDTO"> & { id: string };

const NOTHING_SEEN = { sightings: [] as Sighting[], passed: 0, sampled: 0 };

let sightingCount = 0;

/** Samples a connection, at most `rate` FlowFiles a second, unless it is paused. The newest come first. */
export function useTap(connectionId: string, rate: string, isPaused: boolean) {
  const [seen, setSeen] = useState(NOTHING_SEEN);
  const [link, setLink] = useState<"opening" | "open" | "closed">("opening");
  useEffect(() => {
    if (isPaused) return;
    const path = `/flowfile-queues/${encodeURIComponent(connectionId)}/tap?rate=${rate}&contentBytes=${CONTENT_BYTES}`;
    const source = new EventSource(apiUrl(path));
    let counted = 0;
    source.onopen = () => {
      counted = 0;
    };
    source.onerror = () => setLink(source.readyState === EventSource.CLOSED ? "closed" : "opening");
    source.addEventListener("tap", ({ data }) => {
      const { passed, flowFiles }: Schema<"TapEventDTO"> = JSON.parse(data);
      const fresh = flowFiles.map((file) => ({ ...file, id: `sighting-${sightingCount++}` })).reverse();
      const newlyPassed = passed - counted;
      counted = passed;
      setLink("open");
      setSeen((earlier) => ({
        sightings: [...fresh, ...earlier.sightings].slice(0, MOST_KEPT),
        passed: earlier.passed + newlyPassed,
        sampled: earlier.sampled + fresh.length,
      }));
    });
    return () => {
      source.close();
      setLink("opening");
    };
  }, [connectionId, rate, isPaused]);
  return { ...seen, link, clear: () => setSeen(NOTHING_SEEN) };
}

/** As much of the content as the tap brought. */
export function contentOf({ id, attributes, text, base64 }: Sighting): Content {
  const bytes = base64
    ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))
    : new TextEncoder().encode(text ?? "");
  return { key: id, size: bytes.length, attributes, read: async (start, end) => bytes.slice(start, end) };
}
