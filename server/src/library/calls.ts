import { failure, withCode } from "./errors.js";

/** The calls that are under way, each of which its own signal or disposal may end. */
export class Calls {
  private readonly running = new Set<AbortController>();
  private isDisposed = false;

  async run<Result>(given: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.isDisposed) throw disposed();
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = (): void =>
      controller.abort(failure("ABORT_ERR", "The call was cancelled.", { cause: given!.reason }));
    if (given?.aborted) cancel();
    given?.addEventListener("abort", cancel);
    this.running.add(controller);
    try {
      signal.throwIfAborted();
      const result = await work(signal);
      signal.throwIfAborted();
      return result;
    } catch (error) {
      throw signal.aborted ? signal.reason : withCode(error, "OSSICLE_INPUT_REFUSED");
    } finally {
      given?.removeEventListener("abort", cancel);
      this.running.delete(controller);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    for (const controller of this.running) controller.abort(disposed());
  }
}

function disposed(): Error {
  return failure("OSSICLE_DISPOSED", "The assistant has been disposed of.");
}
