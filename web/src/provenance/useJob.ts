import { useEffect, useRef, useState } from "react";
import { follow, type Job } from "./requests";

interface Progress<State> {
  job?: Job<State>;
  state?: State;
  error?: Error;
  hasEnded?: boolean;
}

/** Runs a job, if there is one, for as long as the component shows. A new job cancels the one before. */
export function useJob<State extends { id: string; finished: boolean }>(job: Job<State> | undefined) {
  const [progress, setProgress] = useState<Progress<State>>({});
  const running = useRef<AbortController>(null);
  useEffect(() => {
    if (!job) return;
    const controller = new AbortController();
    running.current = controller;
    const report = (news: Progress<State>) => running.current === controller && setProgress({ job, ...news });
    follow(job, controller.signal, (state) => report({ state })).then(
      (state) => report({ state, hasEnded: true }),
      (error) => report({ error, hasEnded: true }),
    );
    return () => controller.abort();
  }, [job]);
  const { state, error, hasEnded }: Progress<State> = progress.job === job ? progress : {};
  return { state, error, isRunning: job !== undefined && !hasEnded, cancel: () => running.current?.abort() };
}
