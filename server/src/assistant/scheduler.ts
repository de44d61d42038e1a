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
  private requests = 0;
  /** Runs from each edit until the writer has paused. */
  private typing?: NodeJS.Timeout;
  private modelsLentTo?: { job: Job; interruption: AbortController };

  /** A model keeps every core busy and cannot stop within a step, so none runs unasked while the writer types. */
  noteEdit(): void {
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.typing = undefined;
      this.lendModels();
    }, WRITING_PAUSE_MS);
    this.interruptBackground();
  }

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
    this.modelsLentTo?.interruption.abort();
    try {
      return await work();
    } finally {
      this.queries--;
      this.planTurn();
      this.lendModels();
    }
  }

  /** Runs long work that the writer asked for, such as a summary. No model runs unasked meanwhile. */
  async request<Result>(work: () => Promise<Result>): Promise<Result> {
    this.requests++;
    this.interruptBackground();
    try {
      return await work();
    } finally {
      this.requests--;
      this.lendModels();
    }
  }

  /** Lends the models for a short piece of work, once no query needs them. Work that is interrupted starts again. */
  async whenModelsAreFree<Result>(job: Job, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    for (;;) {
      const granted = enqueue(this.forModels, job);
      this.lendModels();
      await granted;
      const { interruption } = this.modelsLentTo!;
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
          this.modelsLentTo = undefined;
          this.lendModels();
        });
      }
    }
  }

  private planTurn(): void {
    if (this.isTurnPlanned || this.forThread.length === 0) return;
    this.isTurnPlanned = true;
    let rounds = 0;
    const onRound = (): void => {
      const isUrgent = this.forThread.some(({ job }) => job.urgency === "keystroke");
      if (!isUrgent && ++rounds < ROUNDS_BETWEEN_TURNS) return void setImmediate(onRound);
      this.isTurnPlanned = false;
      this.grantTurn();
    };
    setImmediate(onRound);
  }

  private grantTurn(): void {
    if (this.forThread.length === 0) return;
    let next = this.mostUrgent(this.forThread);
    const { urgency } = this.forThread[next].job;
    // A query wants every core. One that drags on, as when its models are loading, holds nothing up for long.
    const patience = this.queries > 0 ? this.lastQueryAt + QUERY_PATIENCE_MS - performance.now() : 0;
    if (urgency !== "keystroke" && patience > 0) return void setTimeout(() => this.planTurn(), patience);
    const isTyping = urgency === "keystroke" && this.typing !== undefined;
    if (!isTyping && ++this.turns % TURNS_FOR_ONE_TO_THE_OLDEST === 0) next = 0;
    const [{ job, resume }] = this.forThread.splice(next, 1);
    this.slice = { job, endsAt: performance.now() + SLICE_MS };
    resume();
    this.planTurn();
  }

  private lendModels(): void {
    if (this.queries > 0 || this.modelsLentTo || this.forModels.length === 0) return;
    const next = this.mostUrgent(this.forModels);
    const { job, resume } = this.forModels[next];
    if (job.urgency === "background" && (this.typing || this.requests > 0)) return;
    this.forModels.splice(next, 1);
    this.modelsLentTo = { job, interruption: new AbortController() };
    resume();
  }

  private interruptBackground(): void {
    if (this.modelsLentTo?.job.urgency === "background") this.modelsLentTo.interruption.abort();
  }

  /** Among those of one urgency, the visible document's, and then the one that has waited longest. */
  private mostUrgent(waiters: Waiter[]): number {
    const ranks = waiters.map(({ job }) => 2 * URGENCIES.indexOf(job.urgency) + Number(job.owner !== this.visible));
    return ranks.indexOf(ranks.reduce((best, rank) => Math.min(best, rank)));
  }
}

export interface Job {
  urgency: Urgency;
  /** The document that it is for. */
  owner: object;
  signal?: AbortSignal;
}

const URGENCIES = ["keystroke", "asked", "background"] as const;
export type Urgency = (typeof URGENCIES)[number];

interface Waiter {
  job: Job;
  resume(): void;
}

/** A job gives up the thread after the step in which this runs out. A step is one block, or one word's advice. */
const SLICE_MS = 3;
/** An editor's message takes several rounds of the event loop to reach its handler, and must not wait a step in each. */
const ROUNDS_BETWEEN_TURNS = 8;
/** So that a document which has just been opened is not left bare behind a long fix-all. */
const TURNS_FOR_ONE_TO_THE_OLDEST = 8;
const QUERY_PATIENCE_MS = 500;
/** Longer than a typist stops between words. */
const WRITING_PAUSE_MS = 700;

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
