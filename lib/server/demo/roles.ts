import type { z } from "zod";
import type { roleSchema } from "@/lib/access/role";
import { demoCollection } from "./reports";

export const demoRoles: Record<string, z.input<typeof roleSchema>> = {
  "demo-analyst": {
    description: "Reads all of the demo. Customers' contact details are masked, and their birth dates hidden.",
    permissions: ["ask", "sql", "export", "upload", "edit-skills"],
    sources: {
      shop: {
        tables: {
          "shop.customers": { maskedColumns: { email: "***", phone: "***" }, hiddenColumns: ["birth_date"] },
          "shop.orders": {},
          "shop.order_lines": {},
          "shop.products": {},
          "shop.stock": {},
        },
      },
      starter: { tables: { "starter.*": {} } },
    },
    skills: ["*"],
    collections: [demoCollection],
  },
  "demo-regional-manager": {
    description: "Reads the customers and orders of one region. Give each user a region attribute, such as North.",
    permissions: ["ask", "export"],
    sources: {
      shop: {
        tables: {
          "shop.customers": { rowFilter: "region = :region", hiddenColumns: ["birth_date"] },
          "shop.orders": { rowFilter: "region = :region" },
          "shop.order_lines": { follows: "shop.orders" },
          "shop.products": { hiddenColumns: ["cost"] },
        },
      },
    },
    skills: ["shop-sales", "shop-customers"],
    collections: [demoCollection],
  },
  "demo-warehouse": {
    description: "Reads products and stock, without costs, customers or orders.",
    permissions: ["ask"],
    sources: {
      shop: { tables: { "shop.products": { hiddenColumns: ["cost"] }, "shop.stock": {} } },
      starter: { tables: { "starter.inventory_items": {} } },
    },
    skills: ["shop-stock", "inventory-management"],
  },
};
