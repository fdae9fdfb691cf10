/** Ordered, so that the code of many steps is the largest of theirs. */
export const EXIT = { accepted: 0, rejected: 1, error: 2 } as const;
