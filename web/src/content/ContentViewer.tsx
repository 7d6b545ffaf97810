import { Group, SegmentedControl, Text } from "@mantine/core";
import { IconFileOff, IconPhotoOff } from "@tabler/icons-react";
import { useMemo, useState } from "react";
import { CodeView } from "../editor/CodeView";
import { formatBytes } from "../live/format";
import { Empty } from "../widgets/Empty";
import { Pager } from "../widgets/Pager";
import { Pending } from "../widgets/Pending";
import classes from "./content.module.css";
import { HexView } from "./HexView";
import { ImageView } from "./ImageView";
import { TableView } from "./TableView";
import { JsonView, XmlView } from "./TextViews";
import { PART, useBytes } from "./useBytes";
import { type Content, likelyView, VIEWS, type View } from "./views";

const LARGEST_IMAGE = 32 << 20;

function Part({ content, view, start }: { content: Content; view: View; start: number }) {
  const { data: bytes, error } = useBytes(content, start, view === "Image" ? LARGEST_IMAGE : PART);
  const text = useMemo(() => (bytes && view !== "Image" ? new TextDecoder().decode(bytes) : ""), [bytes, view]);

  if (!bytes) return <Pending error={error} />;
  switch (view) {
    case "Text":
      return <CodeView label="Content" text={text} />;
    case "JSON":
      return <JsonView text={text} indent={start === 0} />;
    case "XML":
      return <XmlView text={text} indent={content.size <= PART} />;
    case "Table":
      return <TableView text={text} hasHeader={start === 0} />;
    case "Hex":
      return <HexView bytes={bytes} offset={start} />;
    case "Image":
      return <ImageView bytes={bytes} />;
  }
}

/** Shows content of any size, a part at a time. It fills the height that is left in a column. */
export function ContentViewer({ content }: { content: Content }) {
  const [chosen, setChosen] = useState<View>();
  const [page, setPage] = useState(1);
  const first = useBytes(content, 0, PART);
  const view = chosen ?? likelyView(content, first.data ?? new Uint8Array());
  const parts = view === "Image" ? 1 : Math.ceil(content.size / PART);
  const start = (Math.min(page, parts) - 1) * PART;

  if (content.size === 0) return <Empty icon={IconFileOff} title="No content" />;
  return (
    <>
      <SegmentedControl
        size="xs"
        flex="none"
        aria-label="View"
        data={[...VIEWS]}
        value={view}
        onChange={(name) => setChosen(name as View)}
      />
      <div className={classes.frame}>
        {view === "Image" && content.size > LARGEST_IMAGE ? (
          <Empty icon={IconPhotoOff} title={`Pictures show up to ${formatBytes(LARGEST_IMAGE)}`}>
            Download it instead.
          </Empty>
        ) : (
          <Part key={start} content={content} view={view} start={start} />
        )}
      </div>
      {parts > 1 && (
        <Group justify="space-between" gap="xs">
          <Text size="xs" c="dimmed">
            {formatBytes(content.size)}, in parts of {formatBytes(PART)}
          </Text>
          <Pager noun="Part" total={parts} value={page} onChange={setPage} />
        </Group>
      )}
    </>
  );
}
