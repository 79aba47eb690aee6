import { addDays, type Day, daysBetween, monthOf, season } from "./calendar";
import { type Customer, generateCustomer } from "./customers";
import { generateShelves, type Product, type Shelf } from "./products";
import { type Random, seededRandom } from "./random";

type Order = {
  id: number;
  customer_id: number;
  ordered_at: string;
  status: "pending" | "shipped" | "delivered" | "returned" | "cancelled";
  channel: string;
  region: string;
  shipped_on: Day | null;
  total: number;
};
type OrderLine = { order_id: number; product_id: number; quantity: number; unit_price: number };
type Stock = { product_id: number; warehouse: string; on_hand: number; reorder_level: number; counted_on: Day };

export type Shop = {
  products: Product[];
  customers: Customer[];
  orders: Order[];
  order_lines: OrderLine[];
  stock: Stock[];
};

/** An order older than this has its final status. */
export const settlingDays = 30;

const monthFactors = [0.85, 0.8, 0.9, 0.95, 1.02, 1.05, 1.04, 0.98, 0.96, 1, 1.3, 1.45];
const weekdayFactors = [1.2, 1.05, 0.95, 0.9, 0.9, 0.95, 1.1];
const warehouses = ["Chicago", "Newark", "Reno", "Dallas"];

/**
 * The shop's rows from its opening day until today, with money left for the database to round. Days are drawn in order
 * from one seeded sequence, so a later `today` only adds rows and moves the latest orders along.
 */
export function generateShop(opened: Day, today: Day): Shop {
  const random = seededRandom(20_240_101);
  const shelves = generateShelves(random);
  const products = shelves.flatMap((shelf) => shelf.products.map(({ product }) => product));
  const stock = products.flatMap((product) => warehouses.map((name) => generateStock(random, product, name, today)));
  const shop: Shop = { products, stock, customers: [], orders: [], order_lines: [] };
  for (let day = opened; day <= today; day = addDays(day, 1)) {
    addDay(shop, random, { day, today, shelves, years: daysBetween(opened, day) / 365 });
  }
  return shop;
}

function addDay(shop: Shop, random: Random, at: { day: Day; today: Day; shelves: Shelf[]; years: number }): void {
  const { day, today, years } = at;
  const demand = at.shelves.map((shelf) => ({ shelf, weight: season(day, shelf.peakMonth, shelf.swing) }));
  const channels = Object.entries({ web: 55, app: 15 + 10 * Math.min(years, 5), marketplace: 18 });
  const progress = progressOf(day, today);

  for (const time of orderTimes(random, day, years)) {
    const id = shop.orders.length + 1;
    const customer = nextCustomer(shop, random, day);
    const products = new Set<Product>();
    do {
      const { shelf } = random.pick(demand, ({ weight }) => weight);
      products.add(random.pick(shelf.products, ({ popularity }) => popularity).product);
    } while (products.size < 6 && random.chance(0.56));

    const lines = [...products].map((product) => ({
      order_id: id,
      product_id: product.id,
      quantity: customer.segment === "business" ? random.integer(1, 6) : random.pick([1, 1, 1, 1, 2, 2, 3]),
      unit_price: Math.round(product.price * (isSale(day) || random.chance(0.08) ? 80 : 100)) / 100,
    }));
    shop.order_lines.push(...lines);
    shop.orders.push({
      id,
      customer_id: customer.id,
      ordered_at: `${day} ${time}`,
      channel: random.pick(channels, ([, weight]) => weight)[0],
      region: customer.region,
      total: lines.reduce((sum, line) => sum + line.quantity * line.unit_price, 0),
      ...progress(random),
    });
  }
}

function orderTimes(random: Random, day: Day, years: number): string[] {
  const growth = 15 + 36 * (1 - Math.exp(-years / 5));
  const calendar = (monthFactors[monthOf(day) - 1] ?? 1) * (weekdayFactors[new Date(day).getUTCDay()] ?? 1);
  const count = Math.round(growth * calendar * (isSale(day) ? 1.7 : 1) * random.between(0.75, 1.25));
  const time = (): string => {
    const hours = random.between(3, 12) + random.between(3, 12);
    return new Date(hours * 3_600_000).toISOString().slice(11, 19);
  };
  return Array.from({ length: count }, time).sort();
}

function isSale(day: Day): boolean {
  return monthOf(day) === 11 && day.slice(8) >= "24";
}

/** Most orders come from earlier customers, the recent ones more often. A few people sign up and never order. */
function nextCustomer({ customers }: Shop, random: Random, day: Day): Customer {
  const signUp = (): Customer => {
    const customer = generateCustomer(random, customers.length + 1, day);
    customers.push(customer);
    return customer;
  };
  if (random.chance(0.04)) signUp();
  const earlier = customers[Math.floor(Math.sqrt(random.between(0, 1)) * customers.length)];
  return earlier && customers.length > 200 && random.chance(0.74) ? earlier : signUp();
}

/** How far an order of the day has come by today. It draws as many numbers whatever today is, to keep history fixed. */
function progressOf(day: Day, today: Day): (random: Random) => Pick<Order, "status" | "shipped_on"> {
  const age = daysBetween(day, today);
  return (random) => {
    const daysToShip = random.pick([1, 1, 1, 2, 2, 3, 5]);
    const daysToArrive = daysToShip + random.integer(2, 5);
    const fate = random.between(0, 1);
    if (fate < 0.03) return { status: "cancelled", shipped_on: null };
    if (age < daysToShip) return { status: "pending", shipped_on: null };
    const shipped_on = addDays(day, daysToShip);
    if (age < daysToArrive) return { status: "shipped", shipped_on };
    return { status: fate > 0.95 && age > daysToArrive + 7 ? "returned" : "delivered", shipped_on };
  };
}

function generateStock(random: Random, product: Product, warehouse: string, today: Day): Stock {
  const reorder_level = product.price > 80 ? 10 : 25;
  return {
    product_id: product.id,
    warehouse,
    on_hand: random.chance(0.025) ? 0 : Math.round(reorder_level * random.between(0.7, 7)),
    reorder_level,
    counted_on: addDays(today, -random.integer(0, 6)),
  };
}
