import { Paper } from "@mantine/core";
import { Page } from "../shell/Page";
import { usePageSearch } from "../shell/usePageSearch";
import { HistoryPanel } from "./HistoryPanel";
import classes from "./history.module.css";
import { useHistory } from "./useHistory";

export function NodeHistoryPage() {
  const [{ metric }, changeSearch] = usePageSearch();
  return (
    <Page fills title="Node history" description="What this server has used of its machine, over time.">
      <Paper withBorder className={classes.sheet}>
        <HistoryPanel {...useHistory("node")} field={metric} onField={(metric) => changeSearch({ metric })} />
      </Paper>
    </Page>
  );
}
