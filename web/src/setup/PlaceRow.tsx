import { Badge, Button, Group, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import type { Schema } from "../api/client";
import { canBeTested, Verification } from "../form/Verification";
import classes from "../widgets/row.module.css";
import type { Some } from "./needs";
import { ReplaceDialog } from "./ReplaceDialog";
import { keyOf } from "./supply";

/** A path, host, command or port, and the components that name it. */
export function PlaceRow({ groupId, touches }: { groupId: string; touches: Some<Schema<"TouchDTO">> }) {
  const [first] = touches;
  const [replacing, replace] = useDisclosure();
  return (
    <Group
      className={classes.row}
      display="flex"
      style={{ gap: 8 }}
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
          {Array.from(new Set(touches.map(({ componentName }) => componentName))).join(", ")}
        </Text>
      </div>
      {canBeTested(first.kind) && !first.value.includes("${") && <Verification size="xs" component={keyOf(first)} />}
      <Button variant="default" size="xs" flex="none" onClick={replace.open}>
        Replace
      </Button>
      {replacing && <ReplaceDialog groupId={groupId} find={first.value} onClose={replace.close} />}
    </Group>
  );
}
