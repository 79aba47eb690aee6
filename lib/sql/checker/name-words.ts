/** The words of a name, in lower case and the singular: `OrderItems` and `order_item` both give order, item. */
export function nameWords(name: string): string[] {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean)
    .map((word) => word.replace(/ies$/, "y").replace(/(ss|x|ch|sh)es$|([^su])s$/, "$1$2"));
}
