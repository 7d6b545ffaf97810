import { Badge } from "@mantine/core";
import { useLive } from "../live/store";
import { gravestColor } from "./levels";

export function BulletinCount() {
  const bulletins = useLive((live) => live.bulletins);
  return (
    bulletins.length > 0 && (
      <Badge size="sm" px={6} color={gravestColor(bulletins)}>
        {bulletins.length > 99 ? "99+" : bulletins.length}
      </Badge>
    )
  );
}
