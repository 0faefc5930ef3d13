import { createInterface } from "node:readline";

/** The other end of `driver.py`. */
export async function serve(actions) {
  for await (const line of createInterface(process.stdin)) {
    const [action, ...values] = JSON.parse(line);
    console.log("answer", JSON.stringify((await actions[action](...values)) ?? null));
  }
}
