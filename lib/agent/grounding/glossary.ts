import { stemmer } from "stemmer";
import { spacedOut } from "@/lib/search/terms";

export type Aggregate = keyof typeof aggregates;

/** What a column can be of its values, in the words that names and sentences use. */
export const aggregates = {
  avg: ["avg", "average", "mean", "平均", "均值"],
  median: ["median", "中位数"],
  max: ["max", "maximum", "highest", "largest", "biggest", "greatest", "最高", "最大", "最多"],
  min: ["min", "minimum", "lowest", "smallest", "最低", "最小", "最少"],
  count: ["count", "number", "num", "cnt", "n", "数量", "个数", "人数", "总数"],
  sum: ["sum", "total", "合计", "总计", "总和", "总额"],
};

// The words in columns' and tables' names: their Chinese, and then other words that a sentence may use for them.
const entries = `
  revenue 销售额 sales sold sell earned 收入 营收; sales 销售额 revenue sold sell earned 收入; amount 金额 sold spent earned;
  spent 消费金额 spend 消费 花费; spend 消费金额 spent 消费; profit 利润; cost 成本; price 价格 cost 售价 单价; value 金额;
  quantity 数量 units items sold; qty 数量 quantity units items; units 件数 items; sold 销量 sell 售出 卖出; volume 销量;
  stock 库存 inventory units items; salary 薪资 earned 工资; share 份额 占比 占; percent 百分比 percentage share 占比 份额 占;
  percentage 百分比 share 占比 份额 占; pct 百分比 percent percentage share 占比 份额 占; rate 率; growth 增长率; change 变化;
  difference 差额 gap 差距 相差; discount 折扣; weight 重量; age 年龄; rating 评分; score 得分 分数; duration 时长;
  order 订单; customer 客户 顾客; user 用户; employee 员工; product 商品 产品; supplier 供应商; manufacturer 厂商; brand 品牌;
  category 品类 类别; market 市场; region 地区 区域; city 城市; country 国家; warehouse 仓库; location 位置 stored; channel 渠道;
  department 部门; status 状态; name 名称; title 标题; id 编号; year 年份; quarter 季度; month 月份; week 周; day 日期; date 日期;
  return 退货; refund 退款; invoice 发票; payment 付款; transaction 交易; unit 单位`
  .split(";")
  .map((entry) => entry.trim().split(" "));
const glossary = new Map(entries.map(([english = "", ...others]) => [stemmer(english), others]));

/** A name's words in lower case. A run of Chinese is one word. */
export function wordsOf(name: string): string[] {
  return (
    spacedOut(name)
      .toLowerCase()
      .match(/\p{Script=Han}+|(?:(?!\p{Script=Han})\p{L})+/gu) ?? []
  );
}

/** The names' words, with the others that mean the same. */
export function wordsFor(names: string[]): string[] {
  return names.flatMap(wordsOf).flatMap((word) => [word, ...(glossary.get(stemmer(word)) ?? [])]);
}

/** A name in Chinese, if each of its words is known. */
export function inChinese(words: string[]): string | undefined {
  const translated = words.map((word) => (/\p{Script=Han}/u.test(word) ? word : glossary.get(stemmer(word))?.[0]));
  return translated.includes(undefined) ? undefined : translated.join("");
}

/** The aggregate that a word names. Chinese names run on, so there a part will do. */
export function aggregateNamed(word: string): Aggregate | undefined {
  const isIt = (known: string): boolean => (/^[a-z]/.test(known) ? known === word : word.includes(known));
  return (Object.keys(aggregates) as Aggregate[]).find((aggregate) => aggregates[aggregate].some(isIt));
}
