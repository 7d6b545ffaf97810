import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { formatDialog } from "../dialogs/dialog";
import type { Kind } from "../form/component";

interface Props {
  id: string;
  name: string;
  groupId?: string | null;
  kind: Kind;
}

/** Leads to a processor on its canvas, or to the form of a service or reporting task. */
export function ComponentLink({ id, name, groupId, kind }: Props) {
  const params = { groupId: groupId ?? "root" };
  return (
    <Anchor
      size="sm"
      renderRoot={(look) =>
        kind !== "processor" ? (
          <Link
            {...look}
            to={kind === "service" ? "/groups/$groupId/services" : "/reporting-tasks"}
            params={params}
            search={{ dialog: formatDialog({ kind, id }) }}
          />
        ) : (
          <Link {...look} to="/groups/$groupId" params={params} search={{ select: id }} />
        )
      }
    >
      {name}
    </Anchor>
  );
}
