import type { Cte } from "../query";
import { refuse } from "./refusal";
import { resolveQuery } from "./resolve-query";
import { type CteBinding, childScope, keyOf, type Scope } from "./scope";
import type { QuerySyntax } from "./syntax";

/** Each CTE sees those before it. Under RECURSIVE it sees them all, and is resolved when it is first needed. */
export function bindCtes(syntax: QuerySyntax, outer: Scope): { scope: Scope; ctes: Cte[] } {
  if (syntax.ctes.length === 0) return { scope: outer, ctes: [] };
  const { context } = outer;
  const visible = new Map<string, CteBinding>();
  const scope: Scope = { ...childScope(outer), ctes: visible };
  for (const cte of syntax.ctes) {
    const key = keyOf(cte.name, context);
    if (visible.has(key)) refuse("ambiguous-name", `WITH defines "${cte.name}" more than once.`);
    const binding: CteBinding = { syntax: cte, scope, started: false, finished: false, mentions: [] };
    if (!syntax.recursive) cteOf(binding);
    visible.set(key, binding);
    context.ctes.push(binding);
  }
  return { scope, ctes: [...visible.values()].map(cteOf) };
}

export function findCte(name: string, from: Scope): CteBinding | undefined {
  const key = keyOf(name, from.context);
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const binding = scope.ctes?.get(key);
    if (binding) return binding;
  }
  return undefined;
}

export function cteOf(binding: CteBinding): Cte {
  const { name } = binding.syntax;
  if (!binding.started) {
    binding.started = true;
    const query = resolveQuery(binding.syntax.query, binding.scope, (arm) => {
      binding.cte ??= { name, query: arm, recursive: false };
    });
    binding.cte = Object.assign(binding.cte ?? { name, recursive: false }, { query });
    binding.finished = true;
  }
  if (!binding.cte) {
    const hint = "Write it as a starting query, then UNION ALL, then the query that reads it.";
    refuse("syntax", `The recursive query "${name}" reads itself before it has any rows.`, hint);
  }
  if (!binding.finished) binding.cte.recursive = true;
  return binding.cte;
}
