import { create } from "zustand";
import { showGroup } from "../../shell/navigation";

export interface LitPath {
  /** Such as "The path of orders.csv". */
  title: string;
  /** Processors, ports, funnels and connections, in any group, and the groups around them. */
  ids: ReadonlySet<string>;
  /** Offered beside the title. */
  back?: { label: string; run: () => unknown };
}

export const useLitPath = create<{ path?: LitPath }>(() => ({}));

/** Opens a group with a path lit and all else faded. It stays so, in every group, until it is put out. */
export function lightPath(groupId: string, path: LitPath): Promise<void> {
  useLitPath.setState({ path });
  return showGroup(groupId);
}

export function putOutPath(): void {
  useLitPath.setState({ path: undefined });
}

/** Nothing, while no path is lit. */
export function useIsLit(id: string): boolean | undefined {
  return useLitPath(({ path }) => path?.ids.has(id));
}
