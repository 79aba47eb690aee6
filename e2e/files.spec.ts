import { expect, expectAccessible, test } from "./support/fixtures";
import { button, chooseFiles, fileOf } from "./support/page-actions";
import { runSql } from "./support/scripted-model";

const rents =
  'Locker rents,,,\nLocker,Floor,Rent,Paid on\n00731,1,"$1,200.50",03/04/2026\n00045,2,$20.25,05/06/2026\nTotal,,"$1,220.75",\n';
const uploader = { permissions: ["ask", "sql", "upload"] };

test("an uploader corrects a file's preview, defines a column, and replaces the file", async ({ page, signInAs }) => {
  const { api } = await signInAs(uploader);
  const rowsOf = async (sql: string) => (await api.must("POST", "/sql", { source: "files", sql })).rows;
  await page.goto("/files");
  await chooseFiles(button(page, "Upload a file"), fileOf("rents.csv", rents));
  await expect(page.getByText("Row 5, a total")).toBeVisible();
  await expect(page.getByRole("button", { name: "Import" })).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Month/day/year" }).click();
  await page.getByRole("button", { name: "Choose again" }).click();
  await page.getByRole("button", { name: "Day/month/year" }).click();
  await expect(page.getByText("2026-04-03")).toBeVisible();
  await page.getByLabel("Type of floor").selectOption("Text");
  await page.getByLabel("Name of rent").fill("Monthly rent");
  await page.getByRole("button", { name: "Import" }).click();

  await page.getByRole("button", { name: "rents.csv", exact: true }).click();
  expect(await rowsOf("SELECT sum(monthly_rent), min(paid_on), max(floor || 'F') FROM rents")).toEqual([
    ["1220.75", "2026-04-03", "2F"],
  ]);
  await page.getByLabel("Definition of monthly_rent").fill("Before tax");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const april = fileOf("april.csv", "Locker,Floor,Rent,Paid on\n00007,3,$5.00,01/02/2026\n");
  await chooseFiles(button(page, "Replace rents.csv"), april);
  await page.getByRole("button", { name: "Replace", exact: true }).click();
  await page.getByRole("button", { name: "rents.csv", exact: true }).click();
  await expect(page.getByLabel("Definition of monthly_rent")).toHaveValue("Before tax");
  expect(await rowsOf("SELECT * FROM rents")).toEqual([["00007", "3", "5.00", "2026-02-01"]]);
  await page.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Delete rents.csv" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No files yet")).toBeVisible();
  await expectAccessible(page);
});

test("a file dropped into the chat becomes its source", async ({ page, signInAs, model }) => {
  const { api } = await signInAs(uploader);
  await api.must("PUT", "/files/other.csv", Buffer.from("town,unrelated_marker\nLund,1\n"));
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Ask about a file" })).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["town,people\nOslo,12\nLund,30\n"], "towns.csv"));
    return transfer;
  });
  await expect(async () => {
    await page.getByRole("textbox").dispatchEvent("dragover", { dataTransfer });
    await expect(page.getByText("Drop the file")).toBeVisible({ timeout: 500 });
  }).toPass();
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("button", { name: /files\/towns\.csv/ })).toBeVisible();

  model.script(runSql("SELECT sum(people) AS people FROM towns"), "There are 42 people.");
  await page.getByRole("textbox").fill("How many people are there in every town together?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("paragraph").getByText("There are 42 people.")).toBeVisible();
  expect(JSON.stringify(model.requests)).not.toContain("unrelated_marker");
});
