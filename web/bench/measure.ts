import type { Page } from "@playwright/test";

/** How long some work takes, and how much of that the page's main thread computes, in milliseconds. */
export async function measure(page: Page, work: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
  };
  const [busyBefore, start] = [await busy(), performance.now()];
  await work();
  return { elapsed: performance.now() - start, busy: (await busy()) - busyBefore };
}

export function report(what: string, { elapsed, busy }: { elapsed: number; busy: number }, count = 1): void {
  console.log(
    `${what}: ${(elapsed / count).toFixed(1)} ms, of which the page computes ${(busy / count).toFixed(1)} ms`,
  );
}
