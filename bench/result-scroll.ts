// Whether a long result scrolls as smoothly as a short one: npx tsx bench/result-scroll.ts
import { chromium, type Locator } from "@playwright/test";
import buildProduct from "@/e2e/support/build-product";
import { askInChat } from "@/e2e/support/chat-page";
import { startProduct } from "@/e2e/support/product";
import { findProgram } from "@/e2e/support/programs";
import { runSql, startScriptedModel } from "@/e2e/support/scripted-model";
import { choosePassword } from "@/e2e/support/sign-in-forms";

const frames = 300;
const pixelsPerFrame = 240;

buildProduct();
const model = await startScriptedModel();
const product = await startProduct(model.env);
const browser = await chromium.launch({ executablePath: findProgram("chromium") });
try {
  const page = await browser.newPage({ baseURL: product.url });
  const user = await product.addUser({
    permissions: ["ask"],
    maxRows: 10_000,
    sources: { shop: { tables: { "shop.*": {} } } },
  });
  await page.goto((await product.admin.must("POST", `/users/${user.email}/link`)).url);
  await choosePassword(page, "a password for one benchmark");
  await page.keyboard.press("Enter");
  await page.waitForURL("/");
  const profiler = await page.context().newCDPSession(page);
  // Processor time, which other work on the machine does not stretch.
  await profiler.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async (): Promise<number> => {
    const { metrics } = await profiler.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
  };

  const work: number[] = [];
  for (const rows of [100, 10_000]) {
    model.script(runSql(`SELECT * FROM orders ORDER BY id LIMIT ${rows}`, "shop"), "Here they are.");
    await page.goto("/");
    const turn = await askInChat(page, "List the orders");
    await turn.getByRole("button", { name: "Receipt" }).waitFor();
    await turn.getByRole("tab", { name: "Table" }).click();
    const table = turn.getByRole("region", { name: "Result" });
    await scroll(table);
    const before = await busyMs();
    const gaps = await scroll(table);
    const perFrame = ((await busyMs()) - before) / frames;
    const late = gaps.filter((gap) => gap > 25).length;
    work.push(perFrame);
    console.log(`${rows} rows: ${perFrame.toFixed(1)} ms of work a frame, ${late} of ${frames} frames late`);
  }
  console.log(`10,000 rows take ${((work[1] ?? 0) / (work[0] ?? 1)).toFixed(2)} times the work of 100`);
} finally {
  await Promise.all([browser.close(), product.stop(), model.stop()]);
}

/** Scrolls on every frame, turning round at either end, and gives the milliseconds between frames. */
function scroll(table: Locator): Promise<number[]> {
  return table.evaluate(
    async (element, { frames, pixelsPerFrame }) => {
      const gaps: number[] = [];
      let step = pixelsPerFrame;
      let last = await new Promise<number>(requestAnimationFrame);
      while (gaps.length < frames) {
        const next = element.scrollTop + step;
        if (next < 0 || next > element.scrollHeight - element.clientHeight) step = -step;
        element.scrollTop += step;
        const now = await new Promise<number>(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    },
    { frames, pixelsPerFrame },
  );
}
