import { ActionIcon, Box, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconEye, IconEyeOff, IconLock } from "@tabler/icons-react";
import type { ComponentProps } from "react";
import { CodeInput } from "./CodeInput";

/** What the server shows in place of a secret. Sent back, it keeps the secret. */
const MASK = "********";

/** What an erased field stands for. Erasing what was typed over a secret brings the secret back. */
export const erased = (saved: string | null | undefined, otherwise: string | null) =>
  saved === MASK ? MASK : otherwise;

type Props = ComponentProps<typeof CodeInput>;

/** A field for a secret. Unlike a password field, it keeps the line breaks of a PEM key. */
function SecretInput({ value, placeholder, ...rest }: Props) {
  const [revealed, { toggle }] = useDisclosure();
  const typed = value === MASK ? "" : value;
  const hasSecret = typed !== "" && !typed.startsWith("#{");
  const action = revealed ? "Hide" : "Show";
  return (
    <Box pos="relative" data-set={value === MASK} className={hasSecret && !revealed ? "secret masked" : "secret"}>
      <CodeInput {...rest} value={typed} placeholder={value === MASK ? "Set. Type to replace it." : placeholder} />
      {hasSecret ? (
        <Tooltip label={action}>
          <ActionIcon
            pos="absolute"
            top={4}
            right={4}
            variant="subtle"
            color="gray"
            aria-label={action}
            onClick={toggle}
          >
            {revealed ? <IconEyeOff size={16} /> : <IconEye size={16} />}
          </ActionIcon>
        </Tooltip>
      ) : (
        <IconLock size={15} className="secret-mark" aria-label="Sensitive" />
      )}
    </Box>
  );
}

/** A field for the value of a property or parameter. */
export function ValueInput({ sensitive, ...field }: Props & { sensitive?: boolean }) {
  return sensitive ? <SecretInput {...field} /> : <CodeInput {...field} />;
}
