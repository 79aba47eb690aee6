const fence = /```(?:[ \t]*(sql|postgres(?:ql)?|mysql|pgsql))?([\s\S]*?)```/gi;
const startsAStatement = /^\s*(select|with)\b[\s\S]*\bfrom\b/i;
const nextQuery = /(?<=;)[ \t]*\n\s*(?=(?:select|with)\b)/i;
const explanation = /(?:;[ \t]*|\n)\n\s*(?=[A-Z][a-z]|\p{Script=Han})(?!Select|With|From|Where|Group|Order|And|Or\b)/u;

/** The queries that a reply holds in place of a tool call, and the prose around them. */
export function writtenSql(reply: string): { queries: string[]; prose: string } {
  const queries: string[] = [];
  const prose = reply.replace(fence, (block, language: string | undefined, body: string) => {
    if (!language && !startsAStatement.test(body)) return block;
    queries.push(...statementsIn(body));
    return "";
  });
  // A bare query is told from prose that begins with "With" or "Select" by its capitals.
  const isBare =
    queries.length === 0 && /^\s*(SQLQuery:|SELECT\b|WITH\b)/.test(reply) && startsAStatement.test(bareSql(reply));
  if (!isBare) return { queries, prose: prose.trim().replace(/:$/, ".") };
  const [sql = ""] = bareSql(reply).split(explanation);
  return { queries: statementsIn(sql), prose: "" };
}

function statementsIn(text: string): string[] {
  return text.split(nextQuery).map((statement) => statement.trim());
}

/** A query without the wrappers that models put around it. */
export function bareSql(text: string): string {
  const unlabelled = text.trim().replace(/^SQL ?Query:\s*/i, "");
  return unlabelled.replace(/^```(?:[a-z]*[ \t]*\r?\n|sql\b)?([\s\S]*?)```$/i, "$1").trim();
}
