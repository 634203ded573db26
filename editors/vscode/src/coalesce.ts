// Keeps bursts of keystrokes or scrolling from queueing up requests.

/** Wraps a job so that one run is in flight at a time, and calls during it cause just one more. */
export function coalesce(job: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  const run = (): void => {
    wanted = running;
    if (running) return;
    running = true;
    void job().finally(() => {
      running = false;
      if (wanted) run();
    });
  };
  return run;
}
