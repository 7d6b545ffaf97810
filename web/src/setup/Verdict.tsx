import { Alert, Text } from "@mantine/core";
import { IconCircleCheck, IconCircleX, IconPlugConnected } from "@tabler/icons-react";
import type { Outcome } from "../form/Verification";
import { plural } from "../widgets/words";

interface Props {
  /** Whether every component is valid. */
  isReady: boolean;
  /** For each host that the flow calls, how its test went. */
  hosts: (Outcome | undefined)[];
  hasPlaces: boolean;
}

/** How far the flow is from running. Valid settings do not show that its hosts are there. */
export function Verdict({ isReady, hosts, hasPlaces }: Props) {
  const failed = hosts.filter((outcome) => outcome === "FAILED").length;
  const untried = hosts.filter((outcome) => outcome !== "SUCCESSFUL").length;
  if (!isReady) {
    return (
      <Text size="sm" c="dimmed">
        The flow lacks these things. Each leaves the list once it is mended; the group's menu leads back here.
      </Text>
    );
  }
  if (failed > 0) {
    return (
      <Alert color="red" icon={<IconCircleX />} title={`The test of ${plural(failed, "host")} failed`}>
        Start the server that the flow calls, or give it another address.
      </Alert>
    );
  }
  if (untried > 0) {
    return (
      <Alert
        color="orange"
        icon={<IconPlugConnected />}
        title={`The flow needs ${plural(untried, "host")}, not yet tested`}
      >
        Its settings are valid. Before you start it, see that the addresses below are yours, and test them.
      </Alert>
    );
  }
  return (
    <Alert color="green" icon={<IconCircleCheck />} title="The flow has all that it needs">
      {hasPlaces && "Before you start it, check the paths and hosts that it will touch."}
    </Alert>
  );
}
