/** Something only the operator can mend. The message is one line, names the fix, holds no secret, and is printed as is. */
export class OperatorError extends Error {}
