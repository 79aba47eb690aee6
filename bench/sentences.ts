import { evidence, exhibit } from "@/e2e/support/exhibits";
import { ground } from "@/lib/agent/grounding/ground";
import { sentenceCases } from "./sentence-cases";

// How many false sentences the check lets through, and how many true ones it withholds.
const tally = { true: { shown: 0, all: 0 }, false: { shown: 0, all: 0 } };
for (const { question, columns, rows, shown = [], truths, falsehoods, ...traits } of sentenceCases) {
  const known = evidence([exhibit(columns, rows, traits)], { questions: [question], shown });
  for (const sentence of [...truths, ...falsehoods]) {
    const isTrue = truths.includes(sentence);
    const isShown = ground(sentence, known).text !== "";
    tally[`${isTrue}`].all++;
    if (isShown) tally[`${isTrue}`].shown++;
    if (isShown !== isTrue) console.log(`${isTrue ? "true but withheld" : "FALSE BUT SHOWN"}: ${sentence}`);
  }
}
for (const [kind, { shown, all }] of Object.entries(tally)) console.log(`${kind} sentences shown: ${shown} of ${all}`);
