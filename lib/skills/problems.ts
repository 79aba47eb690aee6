import { AppError } from "@/lib/errors";
import type { Problem } from "./skill";

const mostListed = 10;

export function errorAt(file: string, line: number, message: string): Problem {
  return { file, line, severity: "error", message };
}

export function errorsIn(problems: Problem[]): Problem[] {
  return problems.filter(({ severity }) => severity === "error");
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}, line ${line}: ${message}`;
}

export function problemsError(problems: Problem[], hint?: string): AppError {
  const errors = errorsIn(problems);
  const lines = errors.slice(0, mostListed).map(describeProblem);
  if (errors.length > mostListed) lines.push(`And ${errors.length - mostListed} more.`);
  return new AppError("invalid", lines.join("\n"), hint);
}
