import { Badge, Button, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { Schema } from "../api/client";
import { canBeTested, type Outcome, OutcomeMark, Verification } from "../form/Verification";
import classes from "../widgets/row.module.css";
import type { Some } from "./needs";
import { ReplaceDialog } from "./ReplaceDialog";
import { keyOf } from "./supply";

type Touch = Schema<"TouchDTO">;

/** What does not depend on a FlowFile: all of it, or the start of a URL that has expressions only after its host. */
function fixedPartOf({ kind, value }: Touch): string | undefined {
  if (!value.includes("${")) return value;
  return kind === "host" ? /^[a-z]+:\/\/[^/?#$]+(?=[/?#])/.exec(value)?.[0] : undefined;
}

interface Props {
  groupId: string;
  touches: Some<Touch>;
  outcome?: Outcome;
  onTested: (outcome: Outcome) => void;
}

/** A path, host, command or port, and the components that name it. */
export function PlaceRow({ groupId, touches, outcome, onTested }: Props) {
  const [first] = touches;
  const fixed = fixedPartOf(first);
  const [replacing, replace] = useDisclosure();
  return (
    <Group
      className={classes.row}
      display="flex"
      style={{ gap: 8, alignItems: "center" }}
      wrap="nowrap"
      role="group"
      aria-label={first.value}
    >
      <Badge variant="light" color="gray" tt="capitalize" w={84} flex="none">
        {first.kind}
      </Badge>
      <div style={{ flex: 1, minWidth: 0 }}>
        <Text ff="monospace" fz={13} style={{ overflowWrap: "anywhere" }}>
          {first.value}
        </Text>
        <Text size="xs" c="dimmed" lineClamp={2}>
          Used by {Array.from(new Set(touches.map(({ componentName }) => componentName))).join(", ")}
        </Text>
      </div>
      {outcome && <OutcomeMark outcome={outcome} />}
      {canBeTested(first.kind) && fixed && <Verification size="xs" component={keyOf(first)} onTested={onTested} />}
      <Button variant="default" size="xs" flex="none" onClick={replace.open}>
        Replace
      </Button>
      {replacing && <ReplaceDialog groupId={groupId} find={fixed ?? first.value} onClose={replace.close} />}
    </Group>
  );
}
