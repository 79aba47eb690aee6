import type { AppError, ErrorCode } from "@/lib/errors";
import { ruleOf } from "@/lib/sandbox/guarded-query";
import { caveatOf } from "./caveats";
import type { Language } from "./words";

const byRule: Record<string, string> = {
  "too-large": "查询太长或太复杂。",
  syntax: "查询有语法错误。",
  "not-a-select": "只能运行一条 SELECT 语句。",
  unsupported: "查询用到了不允许的 SQL 写法。",
  "unknown-source": "没有这个数据源。",
  "unknown-table": "查询用到的表不存在。",
  "unknown-column": "查询用到的列不存在。",
  "ambiguous-name": "查询中有一个名称指代不明。",
  function: "查询用到了未知或不允许的函数。",
  operator: "查询用到了不允许的运算符。",
  type: "查询用到了不允许的类型。",
  policy: "你的角色的访问规则无法用于这条查询。",
  constant: "查询只选择了常量，没有读取任何表。",
  "model-review": "查询没有通过模型的复核。",
};

// One code covers many causes, which only the message tells apart. The first that fits is taken.
const byMessage: [RegExp, string][] = [
  [/^There is no table "(.+?)"/, "没有名为“$1”的表。"],
  [/^There is no column "(.+?)"/, "没有名为“$1”的列。"],
  [/^The function (\S+) is unknown/, "函数 $1 未知或不允许使用。"],
  [/^You have used today's budget of (\S+)/, "你今天的 $1 个模型令牌已用完，将在 UTC 零点重置。已验证的问题仍可回答。"],
  [/^The model (.+?) could not be reached/, "无法连接模型 $1。"],
  [/^The model (.+?) did not accept the key/, "模型 $1 不接受所配置的密钥（401）。"],
  [/^The model (.+?) was not found/, "在所配置的地址上找不到模型 $1（404）。"],
  [/^The model (.+?) is out of credit/, "模型 $1 的额度已用完。"],
  [/^The model (.+?) is over its rate limit/, "模型 $1 的调用过于频繁（429），请一分钟后再试。"],
  [/^The model (.+?) sent nothing for (\S+)/, "模型 $1 在 $2 秒内没有任何回复。"],
  [
    /^The model (.+?) reads only about (\d+)/,
    "模型 $1 一次只能读约 $2 个令牌，提示超出了这个长度。请管理员调大上下文。",
  ],
  [/^The model (.+?) redirects/, "模型 $1 的地址重定向到了别处，未予跟随。"],
  [/^The model (.+?) refused the request \((\d+)\)/, "模型 $1 拒绝了请求（$2）。"],
  [/^The model (.+?) failed \((\d+)\)/, "模型 $1 的服务出错（$2）。"],
  [/^The model (.+?) (?:failed|sent a reply)/, "模型 $1 在回答时出错。"],
  [/^The model was changed/, "模型已更换，请重新提问。"],
  [/^The model is still downloading|^No model is set up/, "模型尚未就绪。"],
  [/^The key of the model (.+?) cannot/, "无法读取模型 $1 的密钥，请管理员重新输入。"],
  [/^The content filter of (.+?) stopped/, "$1 的内容过滤中止了回复。"],
  [/^The query was stopped at the time limit of (\S+)/, "查询超过 $1 秒的时限，已被中止。请缩小范围。"],
  [/^The database estimates/, "数据库估计这条查询的开销超出了你的角色的上限。请缩小范围。"],
  [/^The first row alone is larger than the limit of (\S+)/, "仅第一行就超过了 $1 字节的上限。"],
  [/^The database cannot be reached/, "无法连接数据库，或连接已中断。"],
  [/^The database is busy/, "数据库正忙，请稍后再试。"],
  [
    /^The database has changed|^The source's login may not/,
    "数据库已变更，或不允许读取这条查询所需的内容。请联系管理员。",
  ],
  [/^The database could not run|^A query cannot hold/, "数据库无法运行这条查询。"],
  [/^The audit log cannot be written/, "无法写入审计日志，请求已中止。"],
  [/^This tool needs your attribute "(.+?)"/, "此工具需要你的属性“$1”，但它尚未设置。"],
  [/^Web search failed/, "网页搜索失败。"],
  [/^(\S+) could not be reached/, "无法连接工具 $1。"],
  [/^(\S+) did not answer in time/, "工具 $1 没有及时响应。"],
  [/^(\S+) redirected elsewhere/, "工具 $1 重定向到了别处，未予跟随。"],
  [/^(\S+) answered with more than (.+)\./, "工具 $1 的回复超过了 $2。"],
  [/^(\S+) answered (\d+)/, "工具 $1 返回了错误（$2）。"],
  [/^(\S+) failed\.$/, "工具 $1 出错。"],
];

const byCode: Record<ErrorCode, string> = {
  malformed: "请求的格式有误。",
  unauthenticated: "请重新登录。",
  forbidden: "你的角色没有这项权限。",
  refused: "请求被拒绝。",
  not_found: "找不到所需的内容。",
  conflict: "相关设置刚刚被修改，请重试。",
  too_large: "内容超出了大小上限。",
  invalid: "模型发出的调用无效。",
  query_failed: "数据库报错：",
  timeout: "操作超时。",
  cancelled: "已停止。",
  rate_limited: "请求过于频繁，请稍后再试。",
  unavailable: "所需的服务暂时不可用，请稍后再试。",
};

/** Why something failed, for the asker. Errors are written in English, for the model and the log as well. */
export function reasonOf(error: AppError, language: Language): string {
  const { message, code } = error;
  if (language === "en") return message;
  for (const [pattern, chinese] of byMessage) {
    const [matched] = pattern.exec(message) ?? [];
    if (matched) return matched.replace(pattern, chinese);
  }
  const rule = ruleOf(error) ?? "";
  const known = byRule[rule] ?? caveatOf({ rule, message: "" }, language);
  return known || (code === "query_failed" ? `${byCode[code]}“${message}”` : byCode[code]);
}
