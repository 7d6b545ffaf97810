import { Modal } from "@mantine/core";
import { IconSearch, type TablerIcon } from "@tabler/icons-react";
import { Fragment, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { ask } from "./ask";
import classes from "./Picker.module.css";
import { rank, type Searchable } from "./rank";

export interface Choice<Value> extends Searchable {
  id: string;
  value: Value;
  icon: TablerIcon;
  tint?: string;
  detail?: string;
  aside?: ReactNode;
  section?: string;
}

interface PickerProps<Value> {
  title: string;
  placeholder: string;
  query: string;
  choices: Choice<Value>[];
  onQuery: (query: string) => void;
  answer: (value?: Value) => void;
}

const MOST_SHOWN = 200;

const reveal = (row: HTMLElement | null) => row?.scrollIntoView({ block: "nearest" });

/** A search box over a list, worked by keys or by the mouse. */
export function Picker<Value>({ title, placeholder, query, choices, onQuery, answer }: PickerProps<Value>) {
  const listId = useId();
  const [activeId, setActiveId] = useState<string>();
  const shown = choices.slice(0, MOST_SHOWN);
  const active = Math.max(
    0,
    shown.findIndex(({ id }) => id === activeId),
  );

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActiveId(shown.at((active + step) % shown.length)?.id);
    else if (event.key === "Enter" && shown[active]) answer(shown[active].value);
    else return;
    event.preventDefault();
  }

  return (
    <Modal.Root opened size={640} yOffset="12vh" radius="lg" returnFocus={false} onClose={() => answer()}>
      <Modal.Overlay backgroundOpacity={0.25} />
      <Modal.Content aria-label={title}>
        <label className={classes.search}>
          <IconSearch size={18} />
          <input
            role="combobox"
            aria-expanded
            aria-label={title}
            aria-controls={listId}
            aria-activedescendant={`${listId}-${active}`}
            // biome-ignore lint/a11y/noAutofocus: what is typed right after the opening key must land here
            autoFocus
            spellCheck={false}
            placeholder={placeholder}
            value={query}
            onKeyDown={onKeyDown}
            onChange={(event) => {
              onQuery(event.target.value);
              setActiveId(undefined);
            }}
          />
        </label>
        <div id={listId} role="listbox" aria-label="Results" className={classes.list}>
          {shown.map((choice, index) => (
            <Fragment key={choice.id}>
              {choice.section !== shown[index - 1]?.section && <div className={classes.section}>{choice.section}</div>}
              <button
                type="button"
                role="option"
                tabIndex={-1}
                id={`${listId}-${index}`}
                ref={index === active ? reveal : undefined}
                className={classes.choice}
                aria-selected={index === active}
                onPointerMove={() => setActiveId(choice.id)}
                onClick={() => answer(choice.value)}
              >
                <choice.icon size={18} stroke={1.7} color={choice.tint ?? "var(--ink-soft)"} />
                <span className={classes.words}>
                  <span>{choice.label}</span>
                  {choice.detail && <small>{choice.detail}</small>}
                </span>
                {choice.aside}
              </button>
            </Fragment>
          ))}
          {shown.length === 0 && <div className={classes.note}>Nothing matches.</div>}
          {shown.length < choices.length && <div className={classes.note}>Type to narrow the list.</div>}
        </div>
      </Modal.Content>
    </Modal.Root>
  );
}

function ListPicker<Value>({ choices, ...props }: Omit<PickerProps<Value>, "query" | "onQuery">) {
  const [query, setQuery] = useState("");
  return <Picker {...props} query={query} onQuery={setQuery} choices={rank(choices, query)} />;
}

export function pick<Value>(title: string, placeholder: string, choices: Choice<Value>[]): Promise<Value | undefined> {
  return ask<Value>((answer) => (
    <ListPicker title={title} placeholder={placeholder} choices={choices} answer={answer} />
  ));
}
