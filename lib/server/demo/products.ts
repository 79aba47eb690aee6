import type { Random } from "./random";

export type Product = { id: number; sku: string; name: string; category: string; price: number; cost: number };

/** A category with what decides how well it and each of its products sell. */
export type Shelf = {
  peakMonth: number;
  swing: number;
  products: { product: Product; popularity: number }[];
};

const categories = [
  {
    name: "Kitchen",
    peakMonth: 11,
    swing: 0.25,
    prices: { Skillet: 38, "Chef's Knife": 54, Kettle: 32, "Coffee Grinder": 45, "Cutting Board": 19 },
  },
  {
    name: "Garden",
    peakMonth: 5,
    swing: 0.8,
    prices: { Planter: 22, "Garden Hose": 28, "Pruning Shears": 18, Hammock: 64, "Bird Feeder": 16 },
  },
  {
    name: "Camping",
    peakMonth: 7,
    swing: 0.75,
    prices: { Tent: 139, "Sleeping Bag": 72, "Camp Stove": 48, Headlamp: 21, Backpack: 66 },
  },
  {
    name: "Fitness",
    peakMonth: 1,
    swing: 0.45,
    prices: { "Yoga Mat": 26, Kettlebell: 35, "Jump Rope": 11, "Foam Roller": 19, "Water Bottle": 14 },
  },
  {
    name: "Office",
    peakMonth: 9,
    swing: 0.3,
    prices: { "Desk Chair": 159, "Standing Desk": 249, Notebook: 8, "Desk Organizer": 17, Whiteboard: 39 },
  },
  {
    name: "Bedding",
    peakMonth: 11,
    swing: 0.35,
    prices: { Duvet: 89, Pillow: 29, "Sheet Set": 52, "Wool Blanket": 74, "Mattress Topper": 99 },
  },
  {
    name: "Toys",
    peakMonth: 12,
    swing: 0.7,
    prices: { "Building Blocks": 31, "Jigsaw Puzzle": 15, Kite: 18, "Train Set": 58, "Board Game": 27 },
  },
  {
    name: "Lighting",
    peakMonth: 12,
    swing: 0.4,
    prices: { "Desk Lamp": 34, "Floor Lamp": 79, "String Lights": 17, Lantern: 25, "Night Light": 12 },
  },
];

const ranges = [
  { name: "Everyday", markup: 0.75, demand: 1.3 },
  { name: "Classic", markup: 1, demand: 1 },
  { name: "Signature", markup: 1.6, demand: 0.45 },
];

export function generateShelves(random: Random): Shelf[] {
  let id = 0;
  return categories.map(({ name: category, peakMonth, swing, prices }) => {
    const products = Object.entries(prices).flatMap(([item, basePrice]) =>
      ranges.map((range) => {
        id++;
        const price = Math.round(basePrice * range.markup) - 0.01;
        const product = {
          id,
          sku: `${category.slice(0, 3).toUpperCase()}-${1000 + id}`,
          name: `${range.name} ${item}`,
          category,
          price,
          cost: price * random.between(0.42, 0.68),
        };
        return { product, popularity: (range.demand * random.between(0.4, 1.6)) / Math.sqrt(basePrice) };
      }),
    );
    return { peakMonth, swing, products };
  });
}
