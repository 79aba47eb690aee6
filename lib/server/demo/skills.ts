/** The demo's folders under `skills/`, with the source that each is about. */
export const demoSkills: Record<string, string> = {
  "shop-sales": "shop",
  "shop-customers": "shop",
  "shop-stock": "shop",
  "sales-analytics": "starter",
  "inventory-management": "starter",
  "college-entrance": "starter",
  consumption: "starter",
};
