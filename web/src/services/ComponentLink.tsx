import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { formatDialog } from "../dialogs/dialog";

interface Props {
  id: string;
  name: string;
  groupId?: string | null;
  isService: boolean;
}

/** Leads to a processor on its canvas, or to a service's form. */
export function ComponentLink({ id, name, groupId, isService }: Props) {
  const params = { groupId: groupId ?? "root" };
  return (
    <Anchor
      size="sm"
      renderRoot={(look) =>
        isService ? (
          <Link
            {...look}
            to="/groups/$groupId/services"
            params={params}
            search={{ dialog: formatDialog({ kind: "service", id }) }}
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
