import { Alert, Button, Paper } from "@mantine/core";
import { IconBinaryTree2, IconRefresh, IconRoute, IconTimelineEvent } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ReactFlowProvider } from "@xyflow/react";
import { useState } from "react";
import { newId } from "../../api/client";
import { lightPath } from "../../canvas/state/path";
import { Page } from "../../shell/Page";
import { usePageSearch } from "../../shell/usePageSearch";
import { Empty } from "../../widgets/Empty";
import { Pending } from "../../widgets/Pending";
import { linkToEvents } from "../links";
import { Diagram } from "./Diagram";
import { readExpansions, writeExpansions } from "./expansions";
import { TurnContext } from "./FoldBar";
import { eventsOf, loadGraph } from "./graph";
import { arrange } from "./layout";
import classes from "./lineage.module.css";
import { TimeSlider } from "./TimeSlider";

export default function LineagePage({ uuid }: { uuid: string }) {
  const [{ open, until }, changeAddress] = usePageSearch();
  const [visit, setVisit] = useState(newId);
  const [centreId, setCentreId] = useState(until ?? uuid);
  const [untilId, setUntilId] = useState(until);
  const { data, error, isFetching } = useQuery({
    queryKey: ["lineage", visit, open],
    async queryFn({ signal }) {
      const expansions = readExpansions(open);
      const graph = await loadGraph(uuid, expansions, visit, signal);
      return { graph, events: eventsOf(graph), ...arrange(graph, expansions) };
    },
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const events = data?.events ?? [];
  const slidTo = events.findIndex(({ id }) => id === untilId);
  const step = slidTo < 0 ? events.length - 1 : slidTo;
  const name = data?.graph.nodes.get(uuid)?.filename ?? uuid;
  const problems = error ? [error.message] : Array.from(data?.graph.errors ?? []);
  const home = [...events.filter(({ flowFileUuid }) => flowFileUuid === uuid), ...events].find(
    ({ groupId }) => groupId,
  )?.groupId;

  const turn = (key: string, first: number | undefined) => {
    setCentreId(key.split(".")[0] ?? uuid);
    setUntilId(undefined);
    changeAddress({ open: writeExpansions(readExpansions(open), key, first), until: undefined });
  };
  // At its end the slider names no event, so that it stays there when more come.
  const idAt = (step: number) => events.slice(0, -1)[step]?.id;
  const slide = (to: number) => {
    setUntilId(idAt(to));
    setCentreId(events[to]?.id ?? uuid);
  };
  const showOnCanvas = () => {
    const { href } = location;
    const back = { label: "Back to the lineage", run: () => location.assign(href) };
    if (home && data) void lightPath(home, { title: `The path of ${name}`, ids: data.graph.path, back });
  };

  return (
    <Page
      fills
      title="Lineage"
      description={name === uuid ? uuid : `${name} · ${uuid}`}
      actions={
        <>
          <Button
            variant="default"
            leftSection={<IconRefresh size={16} />}
            loading={isFetching}
            onClick={() => setVisit(newId())}
          >
            Refresh
          </Button>
          <Button
            variant="default"
            component="a"
            href={linkToEvents({ uuid })}
            leftSection={<IconTimelineEvent size={16} />}
          >
            List its events
          </Button>
          <Button leftSection={<IconRoute size={16} />} disabled={!home} onClick={showOnCanvas}>
            Show the path on the canvas
          </Button>
        </>
      }
    >
      <Paper withBorder className={classes.page}>
        {problems.length > 0 && (
          <Alert color="red" radius={0} py="xs" flex="none">
            {problems.join(" ")}
          </Alert>
        )}
        {!data && !error && <Pending error={null} />}
        {data && events.length === 0 && (
          <Empty icon={IconBinaryTree2} title="No event of this FlowFile is in the history">
            Its events may have given way to newer ones.
          </Empty>
        )}
        {data && events.length > 0 && (
          <ReactFlowProvider>
            <TurnContext value={turn}>
              <Diagram cards={data.cards} arrows={data.arrows} centreId={centreId} step={step} uuid={uuid} />
            </TurnContext>
            <TimeSlider
              events={events}
              step={step}
              onChange={slide}
              onChangeEnd={(to) => changeAddress({ until: idAt(to) })}
            />
          </ReactFlowProvider>
        )}
      </Paper>
    </Page>
  );
}
