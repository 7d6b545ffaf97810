import { api, apiUrl, body } from "../../api/client";
import type { Content } from "../../content/views";
import type { ProvenanceEvent } from "../requests";

/** The content before or after an event. */
export interface Side extends Content {
  /** Whether it is still kept. */
  isAvailable: boolean;
  place: string;
  downloadUrl: string;
}

/** Nothing, if the FlowFile did not exist on that side of the event. */
export function sideOf(event: ProvenanceEvent, side: "input" | "output"): Side | undefined {
  const size = event[`${side}ContentClaimFileSizeBytes`];
  if (typeof size !== "number") return undefined;
  const { id } = event;
  const offset = event[`${side}ContentClaimOffset`];
  const [folder, pack] = [event[`${side}ContentClaimContainer`], event[`${side}ContentClaimIdentifier`]];
  const attributes = (event.attributes ?? []).map(({ name, value, previousValue }) => [
    name,
    side === "input" ? previousValue : value,
  ]);
  return {
    key: `${id} ${side}`,
    size,
    attributes: Object.fromEntries(attributes.filter(([, value]) => value)),
    isAvailable: size === 0 || event[`${side}ContentAvailable`] === true,
    place: pack ? `In ${folder}/${pack}, at offset ${offset}` : `In the ${folder}`,
    downloadUrl: apiUrl(`/provenance-events/${id}/content/${side}`),
    async read(start, end) {
      const request = {
        params: { path: { id } },
        headers: { Range: `bytes=${start}-${end - 1}` },
        parseAs: "arrayBuffer",
      } as const;
      return new Uint8Array(await body(api.GET(`/provenance-events/{id}/content/${side}`, request)));
    },
  };
}
