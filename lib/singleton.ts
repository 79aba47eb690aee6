/**
 * State that exists once in the process, made on first use. Next bundles a copy of a module into its routes, pages and
 * middleware, so a module-level variable would exist several times.
 */
export function singleton<T>(name: string, create: () => T): () => T {
  const key = Symbol.for(`askwarden.${name}`);
  const holder = globalThis as { [key]?: T };
  return () => {
    holder[key] ??= create();
    return holder[key];
  };
}
