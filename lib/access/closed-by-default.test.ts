import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { describeWith } from "@/e2e/support/describe-with";
import { withShop } from "@/e2e/support/shop";
import { collectionsFor, mayRead } from "@/lib/documents/collections";
import { stopReader } from "@/lib/documents/read-apart";
import { saveDocument } from "@/lib/documents/save-document";
import { grantsFor } from "@/lib/sandbox/grants";
import { skillsFor } from "@/lib/skills/skills-for";
import { saveSource } from "@/lib/sources/registry";
import { registerFunctionTool } from "@/lib/tools/function-tools";
import { toolsFor } from "@/lib/tools/tools-for";
import { systemActor } from "./actor";

describeWith("postgres", "what is new", () => {
  const shop = withShop();
  afterAll(stopReader);

  test("is for admins alone, whether a role names others of its kind or none", async () => {
    const others = { skills: ["other"], collections: ["other"], tools: ["other"] };
    const members = [await shop.member({ "public.*": {} }), await shop.member({ "public.*": {} }, others)];

    await saveSource("fresh", { url: await shop.world.postgres.create("fresh", "CREATE TABLE t ()") }, systemActor);
    await shop.teach("fresh", "New.", "New.", "");
    await saveDocument({ collection: "fresh", name: "a.txt", bytes: async () => Buffer.from("New.") }, systemActor);
    registerFunctionTool({ name: "fresh", description: "New.", schema: z.object({}), run: () => "" });

    const isOpenTo = async (actor) => {
      const has = (list) => list.some(({ name, source }) => (name ?? source) === "fresh");
      const lists = await Promise.all([grantsFor, skillsFor, collectionsFor, toolsFor].map((list) => list(actor)));
      return [...lists.map(has), mayRead(actor, "fresh")];
    };
    expect(await isOpenTo(systemActor)).toEqual(Array(5).fill(true));
    for (const member of members) expect(await isOpenTo(member)).toEqual(Array(5).fill(false));
  });
});
