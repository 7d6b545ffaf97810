import { Box, Button, Group, Tabs } from "@mantine/core";
import { IconBinaryTree2, IconTimelineEvent } from "@tabler/icons-react";
import { ContentViewer } from "../content/ContentViewer";
import type { Content } from "../content/views";
import classes from "../dialogs/dialog.module.css";
import { toPairs } from "../editor/PairsInput";
import { linkToEvents, linkToLineage } from "../provenance/links";
import { ValuesTable } from "../widgets/ValuesTable";

const LINK = { component: "a", variant: "subtle", size: "compact-sm" } as const;

interface Props {
  uuid: string;
  content: Content;
  tab: string | null;
  onTab: (tab: string | null) => void;
}

/** A FlowFile's content and attributes, and the ways to its past. */
export function FlowFileTabs({ uuid, content, tab, onTab }: Props) {
  const attributes = toPairs(content.attributes).sort((one, other) => one.name.localeCompare(other.name));
  return (
    <>
      <Tabs value={tab} onChange={onTab} className={classes.tabs} p={0}>
        <Tabs.List>
          <Tabs.Tab value="content">Content</Tabs.Tab>
          <Tabs.Tab value="attributes">Attributes ({attributes.length})</Tabs.Tab>
        </Tabs.List>
        <Group gap={2}>
          <Button {...LINK} href={linkToEvents({ uuid })} leftSection={<IconTimelineEvent size={15} />}>
            Events
          </Button>
          <Button {...LINK} href={linkToLineage(uuid)} leftSection={<IconBinaryTree2 size={15} />}>
            Lineage
          </Button>
        </Group>
      </Tabs>
      {tab === "content" ? (
        <ContentViewer key={content.key} content={content} />
      ) : (
        <Box style={{ overflow: "auto" }}>
          <ValuesTable label="Attributes" rows={attributes} />
        </Box>
      )}
    </>
  );
}
