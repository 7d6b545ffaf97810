import { Alert, Button, Tabs, Text } from "@mantine/core";
import { IconActivityHeartbeat, IconExternalLink } from "@tabler/icons-react";
import { HintHost } from "../canvas/chrome/Hint";
import { formatCount } from "../live/format";
import { linkToPage, showPage } from "../shell/navigation";
import { Page } from "../shell/Page";
import { usePageSearch } from "../shell/usePageSearch";
import { COLLECTIONS, type Collection } from "../statusHistory/subject";
import { Pending } from "../widgets/Pending";
import type { Row } from "./columns";
import { type Inventory, useInventory } from "./inventory";
import { Listing } from "./Listing";
import classes from "./summary.module.css";
import { TABLES } from "./tables";

/** A state holds for processors and ports alike, so their tabs tell where those of that state are. */
function countOf(kind: Collection, inventory: Inventory, state: string | undefined): number {
  const rows: Row[] = inventory[kind];
  return state && TABLES[kind].hasStates ? rows.filter(({ runStatus }) => runStatus === state).length : rows.length;
}

export function SummaryPage() {
  const [search] = usePageSearch();
  const { data: inventory, error } = useInventory();
  const kind = COLLECTIONS.find((known) => known === search.show) ?? "processors";
  return (
    <Page
      fills
      title="Summary"
      description="Everything in the flow. What went in and out is for the last five minutes."
      actions={
        <>
          <Button
            component="a"
            href={linkToPage("/diagnostics")}
            variant="default"
            leftSection={<IconActivityHeartbeat size={16} />}
          >
            System diagnostics
          </Button>
          <Button
            component="a"
            href={linkToPage("/summary", search)}
            target="_blank"
            variant="default"
            leftSection={<IconExternalLink size={16} />}
          >
            Open in a new tab
          </Button>
        </>
      }
    >
      <Tabs
        value={kind}
        onChange={(show) => showPage("/summary", { show: show ?? undefined, state: search.state })}
        className={classes.column}
      >
        <Tabs.List>
          {COLLECTIONS.map((each) => (
            <Tabs.Tab key={each} value={each}>
              {TABLES[each].title}{" "}
              <Text span size="xs" c="dimmed" ml={2}>
                {inventory && formatCount(countOf(each, inventory, search.state))}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={kind} className={classes.column}>
          {inventory && error && (
            <Alert color="red" mt="sm" py="xs" flex="none">
              {error.message} These figures are not up to date.
            </Alert>
          )}
          {inventory ? <Listing key={kind} kind={kind} inventory={inventory} /> : <Pending error={error} />}
        </Tabs.Panel>
      </Tabs>
      <HintHost />
    </Page>
  );
}
