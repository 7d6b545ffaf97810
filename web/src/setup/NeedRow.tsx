import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { simpleName } from "../canvas/model/read";
import { describeProblem } from "../form/problems";
import { Help } from "../widgets/Help";
import { Row } from "../widgets/Row";
import { UploadButton } from "../widgets/UploadButton";
import { sentence } from "../widgets/words";
import type { Some } from "./needs";
import { lacksFile, type Need, supplyFile } from "./supply";

const FIRST_SHOWN = 3;

interface Props {
  components: Some<Some<Need>>;
  onOpen: (component: Need) => void;
}

function Links({ components, onOpen }: Props) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const link = { component: "button", type: "button", inherit: true, ta: "left" } as const;
  return (
    <Stack gap={2} mt={2} align="flex-start">
      {components.slice(0, shown).map(([component]) => (
        <Anchor key={component.componentId} {...link} onClick={() => onOpen(component)}>
          {component.componentName}
        </Anchor>
      ))}
      {components.length > shown && (
        <Anchor {...link} c="dimmed" onClick={() => setShown(Infinity)}>
          and {components.length - shown} more
        </Anchor>
      )}
    </Stack>
  );
}

/** Components of one type, and the problems that they all have. */
export function NeedRow({ components, onOpen }: Props) {
  const [needs] = components;
  const [first] = needs;
  const type = simpleName(first.componentType);
  const isAlone = components.length === 1;
  const upload = (index: number) => (file: File) =>
    supplyFile(
      components.flatMap((own) => own[index] ?? []),
      file,
    );
  return (
    <Row
      prose
      name={isAlone ? first.componentName : `${sentence(type)} × ${components.length}`}
      help={isAlone ? type !== first.componentName && type : <Links components={components} onOpen={onOpen} />}
      actions={
        isAlone && (
          <Button variant="default" size="xs" ml={4} flex="none" onClick={() => onOpen(first)}>
            {first.componentKind === "other" ? "Show" : "Configure"}
          </Button>
        )
      }
    >
      {needs.map((need, index) => (
        <Group key={describeProblem(need)} wrap="nowrap" gap="xs" align="flex-start">
          <Text size="sm" flex={1} pt={4} style={{ overflowWrap: "anywhere" }}>
            <Help text={describeProblem(need)} />
          </Text>
          {lacksFile(need) && <UploadButton size="xs" upload={upload(index)} />}
        </Group>
      ))}
    </Row>
  );
}
