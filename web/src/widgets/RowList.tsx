import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useImperativeHandle } from "react";
import { useRows } from "../content/useRows";
import classes from "./list.module.css";

/** `onNearEnd` is called while fewer rows than this are left below those in sight. */
const ROWS_AHEAD = 100;

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 15,
  PageUp: -15,
  End: Infinity,
  Home: -Infinity,
};

export interface Column<Item> {
  title: string;
  /** A track of a CSS grid. */
  width: string;
  cell: (item: Item) => ReactNode;
  /** A figure stands at the right, and is dimmed like an aside. */
  look?: "figure" | "aside";
}

interface Props<Item> {
  label: string;
  items: Item[];
  idOf: (item: Item) => string;
  columns: Column<Item>[];
  rowHeight?: number;
  selected?: string;
  onSelect: (item: Item) => void;
  /** On a click, or on Enter. */
  onOpen?: (item: Item) => void;
  onNearEnd?: () => void;
  /** Shown after the last row. */
  children?: ReactNode;
  ref?: Ref<HTMLElement>;
}

/** A list of any length, of which only the rows in sight are drawn. The arrow keys move through it. */
export function RowList<Item>(props: Props<Item>) {
  const { label, items, idOf, columns, rowHeight = 32, selected, onSelect, onOpen, onNearEnd, children, ref } = props;
  const { scroller, indexes, padding, scrollTo } = useRows(items.length, rowHeight);
  const gridTemplateColumns = columns.map(({ width }) => width).join(" ");
  const scrollBar = (scroller.current?.offsetWidth ?? 0) - (scroller.current?.clientWidth ?? 0);
  useImperativeHandle(ref, () => scroller.current as HTMLElement);
  useEffect(() => {
    if ((indexes.at(-1) ?? 0) + ROWS_AHEAD >= items.length) onNearEnd?.();
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.key === "Enter" && onOpen ? 0 : STEPS[event.key];
    if (step === undefined || event.target !== event.currentTarget) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(items.length - 1, items.findIndex((item) => idOf(item) === selected) + step));
    const item = items[index];
    if (!item) return;
    scrollTo(index);
    onSelect(item);
    if (step === 0) onOpen?.(item);
  };

  return (
    <>
      <div className={classes.heading} style={{ gridTemplateColumns, paddingRight: 20 + scrollBar }} aria-hidden>
        {columns.map(({ title, look }) => (
          <div key={title} data-look={look}>
            {title}
          </div>
        ))}
      </div>
      <div
        ref={scroller}
        className={classes.list}
        role="listbox"
        aria-label={label}
        aria-activedescendant={selected}
        tabIndex={0}
        onKeyDown={onKeyDown}
        data-autofocus
      >
        <div style={padding}>
          {indexes
            .flatMap((index) => items[index] ?? [])
            .map((item) => (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
              <div
                key={idOf(item)}
                id={idOf(item)}
                role="option"
                aria-selected={idOf(item) === selected}
                className={classes.row}
                style={{ height: rowHeight, gridTemplateColumns }}
                onClick={() => {
                  onSelect(item);
                  onOpen?.(item);
                }}
              >
                {columns.map(({ title, look, cell }) => (
                  <div key={title} data-look={look}>
                    {cell(item)}
                  </div>
                ))}
              </div>
            ))}
        </div>
        {children}
      </div>
    </>
  );
}
