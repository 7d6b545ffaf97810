import { Alert, Button } from "@mantine/core";
import { IconChartLine, IconDownload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, apiUrl, body } from "../api/client";
import { formatBytes, formatCount, formatDecimal } from "../live/format";
import { linkToPage } from "../shell/navigation";
import { Page } from "../shell/Page";
import { Pending } from "../widgets/Pending";
import { plural } from "../widgets/words";
import { Card, Facts, Usage } from "./Card";
import classes from "./diagnostics.module.css";
import { type Diagnostics, LargestQueues, Repositories, StuckTasks } from "./lists";

const REFRESH_MS = 3000;

function Cards({ of }: { of: Diagnostics }) {
  const { availableProcessors: cores, processorLoadAverage: load, versionInfo: version } = of;
  const cpuPercent = Math.min(100, of.cpuPercent / cores);
  return (
    <div className={classes.cards}>
      <Card title="CPU" span={2}>
        <Usage value={`${Math.round(cpuPercent)}%`} of={`of ${plural(cores, "core")}`} percent={cpuPercent} />
        <Facts facts={{ "The machine's load average": load == null ? undefined : formatDecimal(load) }} />
      </Card>
      <Card title="Memory" span={2}>
        <Usage
          value={formatBytes(of.usedHeapBytes)}
          of={`of ${formatBytes(of.maxHeapBytes)}`}
          percent={(100 * of.usedHeapBytes) / of.maxHeapBytes}
        />
        <Facts facts={{ "Open files": of.openFileHandles }} />
      </Card>
      <Card title="Tasks" span={2}>
        <Usage
          value={formatCount(of.activeTasks)}
          of={`of ${formatCount(of.maxTasks)} at work`}
          percent={(100 * of.activeTasks) / of.maxTasks}
        />
        <Facts facts={{ Threads: of.totalThreads }} />
      </Card>
      <Card title="Disk" span={4}>
        <Repositories of={of} />
      </Card>
      <Card title="Versions" span={2}>
        <Facts
          facts={{
            Millrace: version.millraceVersion,
            "NiFi's API": version.niFiVersion,
            System: [version.osName, version.osVersion].filter(Boolean).join(" "),
            Architecture: version.osArchitecture,
            Uptime: of.uptime.replace(/\.\d+$/, ""),
          }}
        />
      </Card>
      <Card title="Largest queues" span={3}>
        <LargestQueues of={of} />
      </Card>
      <Card title="Stuck tasks" span={3}>
        <StuckTasks of={of} />
      </Card>
    </div>
  );
}

export function DiagnosticsPage() {
  const { data, error } = useQuery({
    queryKey: ["system-diagnostics"],
    queryFn: async () => (await body(api.GET("/system-diagnostics"))).systemDiagnostics.aggregateSnapshot,
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return (
    <Page
      title="System diagnostics"
      description="What this server uses now. The support bundle adds the flow and its bulletins, without secrets."
      actions={
        <>
          <Button
            component="a"
            href={linkToPage("/node-history")}
            variant="default"
            leftSection={<IconChartLine size={16} />}
          >
            Node history
          </Button>
          <Button component="a" href={apiUrl("/support-bundle")} download leftSection={<IconDownload size={16} />}>
            Support bundle
          </Button>
        </>
      }
    >
      {data && error && (
        <Alert color="red" mb="md" py="xs">
          {error.message} These figures are not up to date.
        </Alert>
      )}
      {data ? <Cards of={data} /> : <Pending error={error} />}
    </Page>
  );
}
