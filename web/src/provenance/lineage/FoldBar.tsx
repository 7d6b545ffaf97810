import { IconChevronLeft, IconChevronRight, IconMinus, IconPlus, type TablerIcon } from "@tabler/icons-react";
import { createContext, use, useState } from "react";
import { formatCount } from "../../live/format";
import { PAGE } from "./expansions";
import type { Fold } from "./layout";
import classes from "./lineage.module.css";

/** Opens a fold at a FlowFile's number, or closes it. */
export const TurnContext = createContext<(key: string, first: number | undefined) => void>(() => undefined);

const SINGULAR = { parents: "parent", children: "child" };

function Pages({ fold: { key, direction, count }, first }: { fold: Fold; first: number }) {
  const turn = use(TurnContext);
  const [typed, setTyped] = useState<string>();
  const goTo = (number: number) => turn(key, Math.max(1, Math.min(count, number)));
  const step = (label: string, Picture: TablerIcon, by: number, isEnd: boolean) => (
    <button
      type="button"
      aria-label={`${label} ${direction}`}
      aria-disabled={isEnd}
      onClick={() => isEnd || goTo(first + by)}
    >
      <Picture size={14} />
    </button>
  );
  return (
    <>
      {step("Previous", IconChevronLeft, -PAGE, first === 1)}
      <input
        aria-label={`Show ${direction} from number`}
        title="Type a number, and press Enter"
        inputMode="numeric"
        value={typed ?? formatCount(first)}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value.replaceAll(/\D/g, ""))}
        onBlur={() => setTyped(undefined)}
        onKeyDown={({ key }) => {
          if (key !== "Enter" || !typed) return;
          goTo(Number(typed));
          setTyped(undefined);
        }}
      />
      <span>of {formatCount(count)}</span>
      {step("Next", IconChevronRight, PAGE, first + PAGE > count)}
    </>
  );
}

export function FoldBar({ fold }: { fold: Fold }) {
  const { key, direction, count, first } = fold;
  const turn = use(TurnContext);
  const isPaged = first !== undefined && count > PAGE;
  const label = `${formatCount(count)} ${count === 1 ? SINGULAR[direction] : direction}`;
  return (
    <div className={`${classes.fold} nopan`}>
      <button
        type="button"
        aria-label={label}
        aria-expanded={first !== undefined}
        onClick={() => turn(key, first ? undefined : 1)}
      >
        {first ? <IconMinus size={14} /> : <IconPlus size={14} />}
        {!isPaged && label}
      </button>
      {isPaged && <Pages fold={fold} first={first} />}
    </div>
  );
}
