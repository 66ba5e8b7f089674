/** What a worker tells the page. */
export type Message<Result, Progress> =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; result: Result }
  | { kind: "failed"; cause: string };
