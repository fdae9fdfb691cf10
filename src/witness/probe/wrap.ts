/** The window of the page or of one of its frames. */
export type Realm = Window & typeof globalThis;

type Call = (...args: unknown[]) => unknown;

/** Puts `around` in the place of one of the page's functions, if it has it, until `stop` fires. */
export function wrap<Owner extends object>(
  stop: AbortSignal,
  owner: Owner | undefined,
  name: keyof Owner,
  around: (call: Call, args: unknown[], self: unknown) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  // A proxy keeps the properties that fake clocks and other tools hang on these functions.
  const wrapper = new Proxy(original as Call, {
    apply(target, self: unknown, args: unknown[]): unknown {
      const call: Call = (...given) => Reflect.apply(target, self, given);
      return stop.aborted ? call(...args) : around(call, args, self);
    },
  });
  Reflect.set(owner, name, wrapper);
  stop.addEventListener('abort', () => {
    if (owner[name] === wrapper) Reflect.set(owner, name, original);
  });
}
