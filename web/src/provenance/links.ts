// The addresses of the provenance screens.
import { linkToPage, openDialog, showPage } from "../shell/navigation";

type Subject = { uuid: string } | { component: string } | { queue: string };

export const showEvents = (subject?: Subject) => showPage("/provenance", subject);

export const linkToEvents = (subject: Subject) => linkToPage("/provenance", subject);

export const linkToLineage = (uuid: string) => `#/lineage/${encodeURIComponent(uuid)}`;

export const showEvent = (id: string) => openDialog({ kind: "event", id });

export const showTap = (connectionId: string) => openDialog({ kind: "tap", id: connectionId });
