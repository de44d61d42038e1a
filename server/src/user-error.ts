/** A failure that the user can act on. Front ends show its message as it is, with no stack. */
export class UserError extends Error {
  override readonly name: string = "UserError";
}

/** The input is past a limit that the docs state. */
export class TooLargeError extends UserError {}
