import type { Message } from "./messages.ts";

export interface Job<Request, Result, Progress> {
  request: Request;
  onProgress?(progress: Progress): void;
  onDone(result: Result): void;
  onFailure(cause: string): void;
}

/** A worker with one job at a time. A job that is stopped or replaced is never heard of again. */
export class Background<Request, Result, Progress = never> {
  readonly #spawn: () => Worker;
  #worker?: Worker;
  #job?: Job<Request, Result, Progress>;

  constructor(spawn: () => Worker) {
    this.#spawn = spawn;
  }

  run(job: Job<Request, Result, Progress>): void {
    this.stop();
    this.#job = job;
    this.#worker ??= this.#start();
    this.#worker.postMessage(job.request);
  }

  stop(): void {
    // A call into WebAssembly cannot be interrupted, so a busy worker must go.
    if (this.#job) this.#discard();
    this.#job = undefined;
  }

  #discard(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    const worker = this.#spawn();
    worker.onmessage = ({ data }) => {
      if (worker === this.#worker) this.#hear(data);
    };
    worker.onerror = () => {
      if (worker !== this.#worker) return;
      this.#discard();
      this.#hear({ kind: "failed", cause: "the checker could not be loaded, or it crashed" });
    };
    return worker;
  }

  #hear(message: Message<Result, Progress>): void {
    const job = this.#job;
    if (message.kind === "progress") {
      job?.onProgress?.(message.progress);
    } else {
      this.#job = undefined;
      if (message.kind === "done") job?.onDone(message.result);
      else job?.onFailure(message.cause);
    }
  }
}
