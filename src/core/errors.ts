export type CriticErrorCode =
  | 'bad-picture'
  | 'bad-action'
  | 'bad-input'
  | 'too-large'
  | 'bad-model'
  | 'no-backend'
  | 'capture-failed'
  | 'critic-failed'
  | 'timeout'
  | 'aborted'
  | 'closed';

/** Bad input, a failed capture or a broken critic. A failed action is a verdict, never an error. */
export class CriticError extends Error {
  override readonly name = 'CriticError';

  constructor(
    readonly code: CriticErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Keeps a `CriticError` as it is, and gives any other failure a code and its context. */
export function asCriticError(error: unknown, code: CriticErrorCode, context: string): CriticError {
  if (error instanceof CriticError) return error;
  return new CriticError(code, `${context}: ${messageOf(error)}`, { cause: error });
}
