import { MergeView } from "@codemirror/merge";
import { EditorState, Text as Lines } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { Checkbox, Group, Text } from "@mantine/core";
import { IconEqual } from "@tabler/icons-react";
import { useLayoutEffect, useMemo, useRef, useState } from "react";
import { READ_ONLY } from "../editor/CodeView";
import { formatBytes } from "../live/format";
import { styleNonce } from "../theme/nonce";
import { Empty } from "../widgets/Empty";
import { Pending } from "../widgets/Pending";
import classes from "./content.module.css";
import { differences } from "./differences";
import { hexDump } from "./HexView";
import { indentJson } from "./indentJson";
import { PART, useBytes } from "./useBytes";
import { type Content, likelyView } from "./views";

const NOTHING = new Uint8Array();

function side(label: string, text: string, isHex: boolean) {
  const extensions = [
    READ_ONLY,
    isHex ? [] : [EditorView.lineWrapping, lineNumbers()],
    EditorState.lineSeparator.of("\n"),
    EditorView.cspNonce.of(styleNonce),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
  // Split here, or a carriage return would be taken for part of the line's end, and a change to it would not show.
  return { doc: Lines.of(text.split("\n")), extensions };
}

function SideBySide({ before, after, isHex }: { before: string; after: string; isHex: boolean }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: side("Before", before, isHex),
      b: side("After", after, isHex),
      collapseUnchanged: {},
      diffConfig: { override: differences },
    });
    return () => view.destroy();
  }, [before, after, isHex]);
  return <div ref={parent} className="code-view code-diff" />;
}

/** Nothing, unless it is UTF-8 text: with replacement characters, different bytes would look the same. */
function asText(bytes: Uint8Array, isCut: boolean): string | undefined {
  try {
    if (!bytes.includes(0))
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes, { stream: isCut });
  } catch {
    return undefined;
  }
}

/** Two contents side by side, with what differs marked. It fills the height that is left in a column. */
export default function ContentDiff({ before, after }: { before: Content; after: Content }) {
  const [indents, setIndents] = useState(true);
  const [first, second] = [useBytes(before, 0, PART), useBytes(after, 0, PART)];
  const [old, now] = [before.size > 0 ? first.data : NOTHING, after.size > 0 ? second.data : NOTHING];
  const compared = useMemo(() => {
    if (!old || !now) return undefined;
    const [one, other] = [asText(old, before.size > PART), asText(now, after.size > PART)];
    if (one === undefined || other === undefined)
      return { before: hexDump(old, 0), after: hexDump(now, 0), isHex: true };
    return { before: one, after: other, isHex: false };
  }, [old, now, before.size, after.size]);
  const isJson =
    compared?.isHex === false &&
    likelyView(before, old ?? NOTHING) === "JSON" &&
    likelyView(after, now ?? NOTHING) === "JSON";
  const shown = useMemo(
    () =>
      compared && isJson && indents
        ? { ...compared, before: indentJson(compared.before), after: indentJson(compared.after) }
        : compared,
    [compared, isJson, indents],
  );

  if (!compared || !shown) return <Pending error={first.error ?? second.error} />;
  const isCut = Math.max(before.size, after.size) > PART;
  const sameness = compared.before === compared.after ? "The content is the same" : "Only white space differs";
  return (
    <>
      <div className={classes.frame}>
        {shown.before === shown.after ? (
          <Empty icon={IconEqual} title={isCut ? `${sameness} in the first ${formatBytes(PART)}` : sameness} />
        ) : (
          <SideBySide {...shown} />
        )}
      </div>
      {(isJson || isCut) && (
        <Group justify="space-between">
          {isJson && (
            <Checkbox
              size="xs"
              label="Indent JSON"
              checked={indents}
              onChange={(event) => setIndents(event.target.checked)}
            />
          )}
          {isCut && (
            <Text size="xs" c="dimmed">
              Only the first {formatBytes(PART)} of each is compared. Download them to compare the rest.
            </Text>
          )}
        </Group>
      )}
    </>
  );
}
