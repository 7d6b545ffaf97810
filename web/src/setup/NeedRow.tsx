import { Button, Group, Text } from "@mantine/core";
import { type ComponentKey, shortType } from "../form/component";
import { describeProblem } from "../form/ProblemSummary";
import { Row } from "../form/Row";
import { UploadButton } from "../parameters/UploadButton";
import { showGroup } from "../shell/navigation";
import { keyOf, type Need, supplyFile } from "./supply";

/** One component, and its problems of one kind. */
export function NeedRow({
  needs,
  onConfigure,
}: {
  needs: [Need, ...Need[]];
  onConfigure: (component: ComponentKey) => void;
}) {
  const [first] = needs;
  const type = shortType(first.componentType);
  const hasForm = first.componentKind !== "other";
 const show = () => showGroup(first.groupId ?? "root", first.componentId);
 return (<Row
      name={first.componentName}
      help={type !== first.componentName && type}
      actions={
        <Button variant="default" size="xs" mt={2} onClick={hasForm ? () => onConfigure(keyOf(first)) : show}>{hasForm ? "Configure" : "Show"}</Button>
      }
    >
      {needs.map((need) => (
        <Group key={describeProblem(need)} wrap="nowrap" gap="xs" align="flex-start">
          <Text size="sm" flex={1} py={7} style={{ overflowWrap: "anywhere" }}>
            {describeProblem(need)}
          </Text>
          {need.need === "file" && need.property && (
            <UploadButton size="xs" mt={2} upload={(file) => supplyFile(need, file)} />
          )}
        </Group>
      ))}
    </Row>
  );
}
