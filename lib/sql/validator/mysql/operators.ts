import type { Expression } from "../../query";
import { checkDepth } from "../limits";
import { literalOf, logicOf, negationOf, operatorOf } from "../nodes";
import { refuse } from "../refusal";
import { deeper, type Scope } from "../scope";
import { readAtom, readList, readSubquery } from "./expression";
import { claim, type Node, type Reading, xorMark } from "./outline";
import { isQuery } from "./query";

/** From the loosest to the tightest. The parser gives each of these families a single level, so they are rebuilt here. */
const logicLevels = [["or"], ["xor"], ["and"]];
const arithmeticLevels = [["|"], ["&"], ["<<", ">>"], ["+", "-"], ["*", "/", "%", "div"], ["^"]];

const comparisons = ["=", "<>", "<", "<=", ">", ">=", "like", "not like", "regexp", "not regexp"];

type Place = { scope: Scope; reading: Reading };
type Chain = { operands: Node[]; operators: string[] };

export function readNode(node: Node | undefined, scope: Scope, reading: Reading): Expression {
  const place = { scope, reading };
  return deeper(scope.context, () => rebuilt(chainOf(node, logicLevels), logicLevels, place, readCondition));
}

function readCondition(node: Node, place: Place): Expression {
  const operator = operatorIn(node);
  if (node.type === "unary_expr" && operator === "not") {
    // A chain below it would mean that the parser let NOT reach past an AND.
    return negationOf(deeper(place.scope.context, () => readCondition(node.expr ?? misread(), place)));
  }
  if (node.type !== "binary_expr" || arithmeticLevels.flat().includes(operator)) return readValue(node, place);

  const operand = readValue(node.left, place);
  const right = node.right ?? misread();
  const negated = operator.startsWith("not ");
  const list = Array.isArray(right.value) ? right.value : [];
  if (operator === "is" || operator === "is not") {
    return right.type === "null" || right.type === "bool"
      ? operatorOf(`${operator} ${right.value}`, operand)
      : misread();
  }
  if (operator.endsWith("between") && list.length === 2) {
    return { kind: "between", operand, low: readValue(list[0], place), high: readValue(list[1], place), negated };
  }
  if (operator.endsWith("in") && list.length === 1) return readMembership(operand, list[0], negated, place);
  if (operator === "!=") return operatorOf("is not distinct from", operand, readValue(right, place));
  if (!comparisons.includes(operator)) return misread();

  const atom = place.reading.atoms.get(right.column ?? "");
  if (atom?.kind === "prefixed" && ["any", "some", "all"].includes(atom.prefix) && atom.atom.kind === "group") {
    claim(right.column, place.reading);
    const set = readSubquery(atom.atom.group, "set", place.scope, place.reading);
    return { kind: "quantified", operand, operator, quantifier: atom.prefix === "all" ? "all" : "any", set };
  }
  const test = operatorOf(operator === "not regexp" ? "regexp" : operator, operand, readValue(right, place));
  return operator === "not regexp" ? negationOf(test) : test;
}

function readMembership(
  operand: Expression,
  node: Node | undefined,
  negated: boolean,
  { scope, reading }: Place,
): Expression {
  const atom = claim(node?.column, reading);
  if (atom.kind !== "group" || atom.group.items.length === 0) return misread();
  if (!isQuery(atom.group.items))
    return { kind: "in", operand, list: readList(atom.group.items, scope, reading), negated };
  const set = readSubquery(atom.group, "set", scope, reading);
  return { kind: "quantified", operand, operator: negated ? "<>" : "=", quantifier: negated ? "all" : "any", set };
}

function readValue(node: Node | undefined, place: Place): Expression {
  return rebuilt(chainOf(node, arithmeticLevels), arithmeticLevels, place, readOperand);
}

function readOperand(node: Node, place: Place): Expression {
  if (node.type === "column_ref") return readAtom(claim(node.column, place.reading), place.scope, place.reading);
  if (node.type === "null") return literalOf("null", "null");
  if (node.type === "bool") return literalOf("boolean", String(node.value));
  const operator = operatorIn(node);
  if (node.type !== "unary_expr" || !["-", "+", "~", "!"].includes(operator)) return misread();
  const operand = deeper(place.scope.context, () => readOperand(node.expr ?? misread(), place));
  const isNumber =
    operand.kind === "literal" && ["integer", "decimal"].includes(operand.type) && !operand.value.startsWith("-");
  if (operator === "-" && isNumber) return literalOf(operand.type, `-${operand.value}`);
  return operator === "!" ? negationOf(operand) : operatorOf(operator, operand);
}

/** The operands and operators of one family in the order of the text, however the parser grouped them. */
function chainOf(root: Node | undefined, levels: string[][]): Chain {
  const family = levels.flat();
  const chain: Chain = { operands: [], operators: [] };
  const pending: (Node | string | undefined)[] = [root];
  while (pending.length > 0) {
    const next = pending.pop() ?? misread();
    if (typeof next === "string") chain.operators.push(next);
    else if (next.type === "binary_expr" && family.includes(operatorIn(next)))
      pending.push(next.right, operatorIn(next), next.left);
    else if (next.column === xorMark && levels === logicLevels)
      chain.operators.splice(-1, 1, pending.pop() === "or" ? "xor" : misread());
    else chain.operands.push(next);
  }
  return chain;
}

function rebuilt(
  chain: Chain,
  levels: string[][],
  place: Place,
  read: (node: Node, place: Place) => Expression,
): Expression {
  let position = 0;
  const atLevel = (level: number): Expression => {
    const own = levels[level];
    if (!own) return read(chain.operands[position] ?? misread(), place);
    const first = atLevel(level + 1);
    const rest: [string, Expression][] = [];
    for (
      let operator = chain.operators[position];
      operator && own.includes(operator);
      operator = chain.operators[position]
    ) {
      position++;
      rest.push([operator, atLevel(level + 1)]);
    }
    const [operator] = rest[0] ?? [];
    if (operator === "and" || operator === "or")
      return logicOf(operator, [first, ...rest.map(([, operand]) => operand)]);
    checkDepth(place.scope.context.depth + rest.length);
    return rest.reduce((left, [symbol, right]) => operatorOf(symbol, left, right), first);
  };
  return atLevel(0);
}

function operatorIn(node: Node): string {
  return node.operator?.toLowerCase() ?? "";
}

function misread(): never {
  return refuse("syntax", "An expression cannot be read with certainty.", "Put brackets around each comparison.");
}
