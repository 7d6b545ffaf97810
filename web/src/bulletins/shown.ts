// Which bulletins the canvas shows: warnings and errors until they are acknowledged, and others for five minutes.
import { serverNow } from "../api/clock";
import { type Bulletin, useLive } from "../live/store";

const NOTE_LIFE_MS = 5 * 60_000;
/** As many as the server stores. */
const MOST_BULLETINS = 5000;

const isShown = ({ acknowledged, level, time }: Bulletin) =>
  !acknowledged && (level === "ERROR" || level === "WARNING" || serverNow() - time < NOTE_LIFE_MS);

/** Takes in bulletins that are new, have come again or were acknowledged. */
export function updateBulletins(news: Bulletin[]): void {
  const byId = new Map([...useLive.getState().bulletins, ...news].map((bulletin) => [bulletin.id, bulletin]));
  const shown = [...byId.values()].filter(isShown).sort((one, other) => one.time - other.time);
  useLive.setState({ bulletins: shown.slice(-MOST_BULLETINS) });
}

export function expireBulletins(): void {
  if (!useLive.getState().bulletins.every(isShown)) updateBulletins([]);
}

const byOwner = new WeakMap<Bulletin[], Map<string, Bulletin[]>>();
const NONE: Bulletin[] = [];

/** Those of a component, or of everything inside a group, oldest first. Every box asks, so they are sorted out once. */
export function bulletinsOf(bulletins: Bulletin[], id: string): Bulletin[] {
  let owners = byOwner.get(bulletins);
  if (!owners) {
    owners = new Map();
    for (const bulletin of bulletins) {
      for (const owner of [bulletin.sourceId, ...bulletin.groupIds]) {
        const own = owners.get(owner) ?? [];
        own.push(bulletin);
        owners.set(owner, own);
      }
    }
    byOwner.set(bulletins, owners);
  }
  return owners.get(id) ?? NONE;
}
