const fence = /```(?:[ \t]*(sql|postgres(?:ql)?|mysql|pgsql))?([\s\S]*?)```/gi;
const startsAStatement = /^\s*(select|with)\b[\s\S]*\bfrom\b/i;
// A bare statement is told by its letters' case from prose, which begins with "With" or "Select".
const startsBare = /^\s*(?:--.*\n\s*)*(?:SELECT|WITH|select|with)\b[\s\S]*\b(?:FROM|From|from)\b/;
const changesData = /^\s*(?:DELETE FROM|INSERT INTO|UPDATE \S+ SET|(?:DROP|ALTER|TRUNCATE) TABLE)\b/;
const nextQuery = /(?<=;)[ \t]*\n\s*(?=(?:select|with)\b)/i;
const explanation =
  /(?:;[ \t]*|\n)\n\s*(?=[A-Z][a-z]|\p{Script=Han})(?!(?:Select|With|From|Join|Left|Inner|On|Where|And|Or|Group|Having|Order|Limit|Union|Except|Intersect)\b)/u;
const secondThoughts =
  /^(?!\s*--).*(?:\b(?:correct(?:ed)?|revised) (?:SQL )?(?:query|version|approach)\b|正确的|修正后).*[:：]\s*\n(?=\s*(?:```|SELECT\b|WITH\b))/im;
const onlyComments = /^(?:\s*--.*)+\s*$/;

/** `isUnended` if nothing follows the last query to show that it is whole. */
export type WrittenSql = { queries: string[]; prose: string; isUnended: boolean };

/** The queries that a reply holds in place of a tool call, less any that it takes back, and the prose around them. */
export function writtenSql(whole: string): WrittenSql {
  const reply = whole.split(secondThoughts).at(-1) ?? "";
  const queries: string[] = [];
  const prose = reply.replace(fence, (block, language: string | undefined, body: string) => {
    // Told to reply with only SQL, a model puts its refusal in a comment.
    if (onlyComments.test(body)) return body.replace(/^\s*--/gm, "");
    if (!language && !startsAStatement.test(body)) return block;
    queries.push(...statementsIn(body));
    return "";
  });
  const isBare = queries.length === 0 && (startsBare.test(bareSql(reply)) || changesData.test(reply));
  if (!isBare) return { queries, prose: prose.trim().replace(/:$/, "."), isUnended: false };
  const [sql = "", explained] = bareSql(reply).split(explanation);
  return { queries: statementsIn(sql), prose: "", isUnended: explained === undefined };
}

function statementsIn(text: string): string[] {
  return text.split(nextQuery).map((statement) => statement.trim());
}

/** A query without the wrappers that models put around it. */
export function bareSql(text: string): string {
  const unlabelled = text.trim().replace(/^SQL ?Query:\s*/i, "");
  return unlabelled.replace(/^```(?:[a-z]*[ \t]*\r?\n|sql\b)?([\s\S]*?)```$/i, "$1").trim();
}
