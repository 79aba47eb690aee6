import { z } from "zod";
import { defineTool } from "@/lib/tools/define-tool";

const zones = [
  { name: "A", below: 200, base: 50, perKilogram: 10 },
  { name: "B", below: 400, base: 40, perKilogram: 8 },
];
const farthest = { name: "C", base: 30, perKilogram: 6 };

export default defineTool({
  name: "shipping_cost",
  description: "The cost of shipping a parcel, by weight and postcode. 按重量和邮编计算运费。",
  schema: z.object({
    kilograms: z.number().positive().max(1000),
    postcode: z
      .string()
      .regex(/^\d{6}$/)
      .describe("Six digits"),
  }),
  returnDirect: true,
  run({ kilograms, postcode }) {
    const zone = zones.find(({ below }) => Number(postcode.slice(0, 3)) < below) ?? farthest;
    return `${kilograms} kg → ${postcode} (${zone.name}): ¥${(zone.base + zone.perKilogram * kilograms).toFixed(2)}`;
  },
});
