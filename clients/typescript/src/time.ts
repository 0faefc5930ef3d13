/** Returns the work's result, or undefined once `ms` have passed. The work is left running. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Starts a countdown, and returns a function that gives the milliseconds left. */
export function countdown(ms: number): () => number {
  const end = performance.now() + ms;
  return () => Math.max(0, Math.ceil(end - performance.now()));
}
