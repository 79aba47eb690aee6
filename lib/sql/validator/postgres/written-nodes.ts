import type { Node, ResTarget } from "libpg-query";
import type { Expression } from "../../query";

/** Where each expression of the picture was written, for the policy to change it there. */
export const writtenNodes = new WeakMap<Expression, Node>();

/** What each star of a select list stands for. */
export const starColumns = new WeakMap<ResTarget, Expression[]>();
