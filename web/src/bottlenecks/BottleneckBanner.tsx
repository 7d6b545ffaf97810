import { Anchor, CloseButton, SegmentedControl } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, body } from "../api/client";
import { useCanvas } from "../canvas/state/store";
import { formatMillis } from "../live/format";
import { linkTo } from "../shell/navigation";
import classes from "./bottlenecks.module.css";
import { type Bottlenecks, heatsOf, MEASURES, type Measure, mostMillis, useBottleneckView } from "./store";

const REFRESH_MS = 5000;
const FURTHER_LIMITS_NAMED = 3;

const MEASURE_OPTIONS = Object.entries(MEASURES).map(([value, { label }]) => ({ value: value as Measure, label }));

function Step({ groupId, id, name }: Bottlenecks["limits"][number]) {
  return (
    <Anchor inherit fw={600} href={linkTo(groupId, id)}>
      {name}
    </Anchor>
  );
}

function Verdict({ limits: [worst, ...others] }: Pick<Bottlenecks, "limits">) {
  if (!worst) return "Nothing limits the flow in this group: every step keeps up.";
  const named = others.slice(0, FURTHER_LIMITS_NAMED);
  return (
    <>
      <Step {...worst} /> limits the flow<small>{worst.explanation}</small>
      {named.length > 0 && (
        <small>
          Also behind:{" "}
          {named.map((limit, index) => (
            <span key={limit.id} title={limit.explanation}>
              {index > 0 && ", "}
              <Step {...limit} />
            </span>
          ))}
          {named.length < others.length && ` and ${others.length - named.length} more`}
        </small>
      )}
    </>
  );
}

/** Colours the open group for as long as it shows. */
export function BottleneckBanner() {
  const id = useCanvas(({ group }) => group.id);
  const measure = useBottleneckView((view) => view.measure);
  const { data, error } = useQuery({
    queryKey: ["bottlenecks", id],
    queryFn: () => body(api.GET("/flow/process-groups/{id}/bottlenecks", { params: { path: { id } } })),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  useEffect(() => {
    useBottleneckView.setState({ heats: data && heatsOf(data, measure), limitId: data?.limits[0]?.memberId });
    return () => useBottleneckView.setState({ heats: undefined, limitId: undefined });
  }, [data, measure]);

  return (
    <section aria-label="Bottlenecks" className={classes.banner}>
      <div className={classes.controls}>
        <SegmentedControl
          aria-label="Colour by"
          size="xs"
          data={MEASURE_OPTIONS}
          value={measure}
          onChange={(measure) => useBottleneckView.setState({ measure })}
          // The focus stays on the canvas, which has keys of its own.
          onClick={(event) => event.detail > 0 && event.currentTarget.querySelector<HTMLElement>(":focus")?.blur()}
        />
        <div className={classes.legend}>
          <span>0</span>
          <span>{data && formatMillis(mostMillis(data, measure))}</span>
        </div>
      </div>
      <p role="status">{error ? error.message : data && <Verdict limits={data.limits} />}</p>
      <CloseButton aria-label="Hide the bottlenecks" onClick={() => useBottleneckView.setState({ isOn: false })} />
    </section>
  );
}
