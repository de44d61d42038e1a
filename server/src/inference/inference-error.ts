import { UserError } from "../user-error.js";

/** The model process failed, and the input is not to blame. */
export class InferenceError extends UserError {}
