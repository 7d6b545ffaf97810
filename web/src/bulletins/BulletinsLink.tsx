import { Badge } from "@mantine/core";
import { useLive } from "../live/store";
import { linkToPage } from "../shell/navigation";
import { plural } from "../widgets/words";
import { gravestColor } from "./levels";
import { bulletinsOf } from "./shown";

/** For a component that is not on the canvas. It shows while that has open bulletins. */
export function BulletinsLink({ id }: { id: string }) {
  const bulletins = useLive((live) => bulletinsOf(live.bulletins, id));
  return (
    bulletins.length > 0 && (
      <Badge
        component="a"
        href={linkToPage("/bulletins", { source: id })}
        title={bulletins.at(-1)?.message}
        variant="light"
        tt="none"
        color={gravestColor(bulletins)}
        style={{ cursor: "pointer" }}
      >
        {plural(bulletins.length, "bulletin")}
      </Badge>
    )
  );
}
