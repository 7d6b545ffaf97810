import { useState } from "react";
import { type Choice, Picker } from "../overlay/Picker";
import { rank } from "../overlay/rank";
import { useFlowSearch } from "../shell/useFlowSearch";
import { isAvailable } from "./action";
import { Keys } from "./Keys";
import { allActions } from "./registry";

export type Command = () => unknown;

interface CommandPaletteProps {
  withCommands: boolean;
  answer: (command?: Command) => void;
}

export function CommandPalette({ withCommands, answer }: CommandPaletteProps) {
  const [query, setQuery] = useState("");
  const commands = (withCommands ? allActions() : []).filter(isAvailable).map(
    ({ label, icon, keys, run }): Choice<Command> => ({
      id: label,
      label,
      icon,
      value: run,
      section: "Commands",
      aside: <Keys keys={keys} />,
    }),
  );
  return (
    <Picker
      title={withCommands ? "Search and commands" : "Search the flow"}
      placeholder={withCommands ? "Type a command, or search the whole flow" : "A name, type, property, value or id"}
      query={query}
      onQuery={setQuery}
      choices={[...rank(commands, query), ...useFlowSearch(query)]}
      answer={answer}
    />
  );
}
