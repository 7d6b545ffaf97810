export interface Searchable {
  label: string;
  /** Further text to search, which counts for less than the label. */
  keywords?: string;
}

/** The items that contain every word of the query, best first. */
export function rank<Item extends Searchable>(items: Item[], query: string): Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const joined = words.join("");
  const distance = (item: Item) => {
    const label = item.label.toLowerCase().replaceAll(" ", "");
    if (label === joined) return 0;
    if (label.startsWith(joined)) return 1;
    if (words.every((word) => label.includes(word))) return 2;
    const text = `${label} ${item.keywords?.toLowerCase() ?? ""}`;
    return words.every((word) => text.includes(word)) ? 3 : Infinity;
  };
  return items
    .map((item) => ({ item, distance: distance(item) }))
    .filter((match) => match.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map((match) => match.item);
}
