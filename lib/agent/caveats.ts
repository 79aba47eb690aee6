import type { Finding } from "@/lib/sql/checker/finding";
import type { Language } from "./words";

const chinese: Record<string, string> = {
  "not-in-null": "NOT IN 的列表里可能有空值，那样就不会有任何行符合条件。",
  "missing-join-condition": "有两张表没有连接条件，每一行都会与另一张表的每一行配对。",
  "wrong-join-key": "连接所用的列不是这两张表之间的键。",
  "fan-out": "连接使一些行重复出现，合计、平均或计数可能偏大。",
  "integer-division": "整数相除会舍去小数部分。",
  "timestamp-range": "时间范围可能漏掉了最后一天的大部分。",
  "left-join-where": "筛选条件去掉了没有匹配记录的行。",
  "count-outer-join": "没有匹配记录的行也被计为一条。",
  "nulls-first": "空值可能排在了最前面。",
  "union-dedup": "相同的行在合计之前被合并了。",
  "and-or-precedence": "部分筛选条件只作用于 OR 的一侧。",
  "share-denominator": "份额的分母用了与分子相同的筛选条件。",
  "over-grouping": "查询按被汇总的列本身分组，一个合计被拆成了多行。",
  "calendar-order": "月份或星期按名称的字母顺序排列，而不是按日历顺序。",
  "literal-mismatch": "查询所找的某个值在数据中不存在。",
  "null-comparison": "查询用等号或不等号与 NULL 比较，这样的条件永远不成立。",
  "must-filter-on": "查询缺少技能规定必须有的筛选条件。",
  "time-zone": "查询按数据库自己的时区运行，而不是你的时区。",
  "too-large": "查询太大，没有做完全部检查。",
};

/** The checker writes for the model, in English. Its whole message stays with the result. */
export function caveatOf({ rule, message }: Pick<Finding, "rule" | "message">, language: Language): string {
  return (language === "zh" && chinese[rule]) || message;
}
