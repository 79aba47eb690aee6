import { words } from "@/lib/sql/words";

/** Words that say how something is asked, and never what it is about. */
export const englishStopWords =
  words(`a about above after again against all also am an and any are as at be because been before being below between both
  but by can could did do does doing done during each either every few find for from further get give had has have
  having he hello her here hers hi him his how i if in into is it its just let list many may me might more most much
  must my neither no nor not of off on once only or other our ours out over own per please s same say shall she should
  show so some such t tell than thank thanks that the their theirs them then there these they this those through to too
  under until up very want was we were what when where whether which while who whom whose why will with would you your
  yours`);

/** Single characters are here only if they are rarely part of a longer word. */
export const chineseStopWords =
  /为什么|是什么|有多少|是多少|怎么样|告诉我|什么|多少|哪些|哪个|哪里|怎么|如何|是否|请问|你好|您好|谢谢|我们|你们|他们|它们|这些|那些|这个|那个|所有|每个|各个|一共|一下|列出|找出|给出|以及|或者|[的了吗呢吧是和与我你]/g;
