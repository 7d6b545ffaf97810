import "@xyflow/react/dist/base.css";
import { Button, Center, Loader, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { ReactFlowProvider, useOptionsStore } from "@xyflow/react";
import { useEffect } from "react";
import { ApiError } from "../api/client";
import { showGroup } from "../shell/navigation";
import { Canvas } from "./Canvas";
import classes from "./Canvas.module.css";
import { StatusBar } from "./chrome/StatusBar";
import { processorTypesQuery } from "./edits/pickType";
import { select } from "./state/selection";
import { useCanvas } from "./state/store";
import { groupQuery } from "./state/sync";
import { centreOn, placeOf } from "./state/view";

/** Goes to the component that the address names. The name is then dropped, so that the same link works again. */
function Reveal({ id }: { id: string }) {
  const navigate = useNavigate();
  const isReady = useOptionsStore(({ panZoom }) => Boolean(panZoom));
  useEffect(() => {
    if (!isReady) return;
    const place = placeOf(id);
    if (place) {
      select([id]);
      centreOn(place, 1);
    }
    void navigate({ to: ".", search: (search: object) => ({ ...search, select: undefined }), replace: true });
  }, [id, isReady, navigate]);
  return null;
}

export function CanvasPage({ groupId, select }: { groupId: string; select?: string }) {
  const { data, error, isPlaceholderData } = useQuery({ ...groupQuery(groupId), placeholderData: keepPreviousData });
  // Loaded ahead, so that what is typed right after asking for a processor is not lost.
  useQuery(processorTypesQuery);
  const shownId = useCanvas(({ group }) => group.id);
  const name = useCanvas(({ group }) => group.name);

  if (error && (!data || (error instanceof ApiError && error.status === 404))) {
    return (
      <Center h="100%">
        <Stack align="center">
          <Text role="alert">{error.message}</Text>
          <Button onClick={() => showGroup("root")}>Go to the top of the flow</Button>
        </Stack>
      </Center>
    );
  }
  if (!data) {
    return (
      <Center h="100%">
        <Loader aria-label="Loading" type="dots" />
      </Center>
    );
  }
  return (
    <div className={classes.page}>
      <title>{`${name} · Millrace`}</title>
      <ReactFlowProvider key={shownId}>
        <Canvas />
        {select && !isPlaceholderData && <Reveal id={select} />}
      </ReactFlowProvider>
      <StatusBar />
    </div>
  );
}
