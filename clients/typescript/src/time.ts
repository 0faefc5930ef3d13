/** What the work gives, or undefined once `ms` have passed. Giving up leaves it running. */
export function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, undefined);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Starts a countdown, and returns how to read it. */
export function countdown(ms: number): () => number {
  const end = performance.now() + ms;
  return () => Math.max(0, Math.ceil(end - performance.now()));
}
