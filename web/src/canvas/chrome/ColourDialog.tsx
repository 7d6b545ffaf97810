import { Button, ColorInput, ColorSwatch, Group } from "@mantine/core";
import { useState } from "react";
import { DialogFrame } from "../../dialogs/DialogFrame";
import { ask } from "../../overlay/ask";

const SWATCHES = {
  Red: "#ffb3b3",
  Orange: "#ffd1a3",
  Yellow: "#fff0a8",
  Green: "#b9ecbf",
  Teal: "#a8e8e6",
  Blue: "#b0d4ff",
  Violet: "#d2c2ff",
  Pink: "#ffc2e2",
  Grey: "#d5d9de",
};

function ColourDialog({ initial = "", answer }: { initial?: string; answer: (colour?: string) => void }) {
  const [colour, setColour] = useState(initial);
  return (
    <DialogFrame title="Change colour" width={440} submit={{ run: () => answer(colour) }} onClose={() => answer()}>
      <Group justify="space-between" gap={0}>
        {Object.entries(SWATCHES).map(([name, swatch]) => (
          <ColorSwatch
            key={name}
            component="button"
            type="button"
            aria-label={name}
            color={swatch}
            size={34}
            style={{ cursor: "pointer" }}
            onClick={() => answer(swatch)}
          />
        ))}
      </Group>
      <Group align="flex-end" gap="xs">
        <ColorInput
          label="Another colour"
          placeholder="#rrggbb"
          flex={1}
          withEyeDropper={false}
          value={colour}
          onChange={setColour}
        />
        <Button variant="default" onClick={() => answer("")}>
          No colour
        </Button>
      </Group>
    </DialogFrame>
  );
}

export function askColour(initial: string | undefined): Promise<string | undefined> {
  return ask((answer) => <ColourDialog initial={initial} answer={answer} />);
}
