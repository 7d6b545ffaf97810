import { useState } from "react";
import { SearchInput } from "./SearchInput";

const MOST_WITHOUT_SEARCH = 10;

/** A search box, if a list of `count` things is long enough to need one, and the test that a thing's text must pass. */
export function useSearch(label: string, count: number) {
  const [typed, setTyped] = useState("");
  return {
    input: (typed !== "" || count > MOST_WITHOUT_SEARCH) && (
      <SearchInput label={label} size="xs" w={190} flex="none" value={typed} onChange={setTyped} />
    ),
    matches: (text: string) => text.toLowerCase().includes(typed.trim().toLowerCase()),
  };
}
