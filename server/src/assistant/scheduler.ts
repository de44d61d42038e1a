/**
 * Orders all work: the keystroke, then what the writer asked for, then the visible document, then the rest.
 * There are two things to share: this thread, in slices, and the search models, by the query or the sentence.
 */
export class Scheduler {
  /** The document that the writer is looking at. */
  visible?: object;
  private readonly forThread: Waiter[] = [];
  private readonly forModels: Waiter[] = [];
  private slice?: { job: Job; endsAt: number };
  private isTurnPlanned = false;
  private turns = 0;
  private queries = 0;
  private lastQueryAt = 0;
  /** Of the background work that has the models. */
  private interruption?: AbortController;

  /** Whether a job should `await turn()` before its next step. Asking costs far less than awaiting. */
  isDue(job: Job): boolean {
    return this.slice?.job !== job || performance.now() >= this.slice.endsAt || job.signal?.aborted === true;
  }

  /** Resolves when the job may have the thread for a slice, and rejects once it is cancelled. */
  async turn(job: Job): Promise<void> {
    const granted = enqueue(this.forThread, job);
    this.planTurn();
    await granted;
    job.signal?.throwIfAborted();
  }

  /** Runs a query that the writer is waiting for. Background work gives up the models at its next step. */
  async query<Result>(work: () => Promise<Result>): Promise<Result> {
    this.queries++;
    this.lastQueryAt = performance.now();
    this.interruption?.abort();
    try {
      return await work();
    } finally {
      this.queries--;
      this.planTurn();
      this.lendModels();
    }
  }

  /** Lends the models for a short piece of work, once no query needs them. Work that is interrupted starts again. */
  async whenModelsAreFree<Result>(job: Job, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    for (;;) {
      const granted = enqueue(this.forModels, job);
      this.lendModels();
      await granted;
      const interruption = this.interruption!;
      const cancel = (): void => interruption.abort();
      job.signal?.addEventListener("abort", cancel);
      try {
        job.signal?.throwIfAborted();
        return await work(interruption.signal);
      } catch (error) {
        job.signal?.throwIfAborted();
        if (!interruption.signal.aborted) throw error;
      } finally {
        job.signal?.removeEventListener("abort", cancel);
        // The job that has just finished a piece gets into the queue again before the next is chosen.
        setImmediate(() => {
          this.interruption = undefined;
          this.lendModels();
        });
      }
    }
  }

  private planTurn(): void {
    if (this.isTurnPlanned || this.forThread.length === 0) return;
    this.isTurnPlanned = true;
    // Messages from the editor are read between two turns.
    setImmediate(() => {
      this.isTurnPlanned = false;
      this.grantTurn();
    });
  }

  private grantTurn(): void {
    if (this.forThread.length === 0) return;
    let next = this.mostUrgent(this.forThread);
    if (this.forThread[next].job.urgency !== "keystroke" && this.queries > 0) {
      // A query wants every core. One that drags on, as when its models are loading, holds nothing up for long.
      const patience = this.lastQueryAt + QUERY_PATIENCE_MS - performance.now();
      if (patience > 0) return void setTimeout(() => this.planTurn(), patience);
    } else if (++this.turns % TURNS_FOR_ONE_TO_THE_OLDEST === 0) {
      next = 0;
    }
    const [{ job, resume }] = this.forThread.splice(next, 1);
    this.slice = { job, endsAt: performance.now() + SLICE_MS };
    resume();
    this.planTurn();
  }

  private lendModels(): void {
    if (this.queries > 0 || this.interruption || this.forModels.length === 0) return;
    this.interruption = new AbortController();
    this.forModels.splice(this.mostUrgent(this.forModels), 1)[0].resume();
  }

  /** Among equals, the one that has waited longest. */
  private mostUrgent(waiters: Waiter[]): number {
    const ranks = waiters.map(({ job: { urgency, owner } }) =>
      PRIORITIES.indexOf(urgency !== "background" ? urgency : owner === this.visible ? "visible" : "rest"),
    );
    return ranks.indexOf(ranks.reduce((best, rank) => Math.min(best, rank)));
  }
}

export interface Job {
  urgency: Urgency;
  /** The document that it is for. */
  owner: object;
  signal?: AbortSignal;
}

export type Urgency = "keystroke" | "asked" | "background";

interface Waiter {
  job: Job;
  resume(): void;
}

const PRIORITIES = ["keystroke", "asked", "visible", "rest"];
/** A few slices pass between a keystroke's message and its answer, and together they must take less than a frame. */
const SLICE_MS = 3;
/** So that a document which has just been opened is not left bare behind a long fix-all. */
const TURNS_FOR_ONE_TO_THE_OLDEST = 8;
const QUERY_PATIENCE_MS = 500;

function enqueue(waiters: Waiter[], job: Job): Promise<void> {
  const { signal } = job;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const leave = (): void => {
      waiters.splice(waiters.indexOf(waiter), 1);
      reject(signal!.reason);
    };
    const waiter = { job, resume: () => resolve(signal?.removeEventListener("abort", leave)) };
    signal?.addEventListener("abort", leave, { once: true });
    waiters.push(waiter);
  });
}
