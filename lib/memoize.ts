/** Computes once for each object, and forgets the answer when the object is gone. */
export function memoize<Node extends object, Result>(compute: (node: Node) => Result): (node: Node) => Result {
  const results = new WeakMap<Node, Result>();
  return (node) => results.getOrInsertComputed(node, compute);
}
