import { useSearch } from "@tanstack/react-router";
import { changeSearch } from "./navigation";
import type { PageSearch } from "./pages";

/** State that a page keeps in its address, so that it can be linked to. Setting a member to `undefined` removes it. */
export function usePageSearch(): [PageSearch, (changes: PageSearch) => void] {
  return [useSearch({ strict: false }) as PageSearch, changeSearch];
}
