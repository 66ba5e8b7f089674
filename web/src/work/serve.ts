import { causeOf } from "../words.ts";
import type { Message } from "./messages.ts";

/** Makes this worker answer each request with `work`. */
export function serve<Request, Result, Progress = never>(
  work: (request: Request, report: (progress: Progress) => void) => Result | Promise<Result>,
): void {
  const send = (message: Message<Result, Progress>) => postMessage(message);
  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    try {
      const result = await work(data, (progress) => send({ kind: "progress", progress }));
      send({ kind: "done", result });
    } catch (error) {
      send({ kind: "failed", cause: causeOf(error) });
    }
  });
}
