import { type Day, daysBetween, monthStart, season } from "./calendar";
import { seededRandom } from "./random";

type Consumption = {
  brand: string;
  category: string;
  manufacturer: string;
  market: string;
  month: Day;
  amount: number;
  volume: number;
};

/** Cheap brands lead by volume and dear ones by amount, so that the measure of a share matters. */
const brands = [
  { brand: "Cloudwell", category: "Water", manufacturer: "Highspring Drinks", litres: 9000, price: 3.2, trend: 0.02 },
  { brand: "Pebblebrook", category: "Water", manufacturer: "Two Rivers Foods", litres: 5200, price: 4.6, trend: 0.09 },
  { brand: "Snowmere", category: "Water", manufacturer: "Kitehill Group", litres: 1900, price: 9.5, trend: 0.15 },
  { brand: "Jadeleaf Hill", category: "Tea", manufacturer: "Kitehill Group", litres: 4600, price: 10, trend: 0.18 },
  { brand: "Mistgarden", category: "Tea", manufacturer: "Highspring Drinks", litres: 3900, price: 8.4, trend: -0.05 },
  { brand: "Lanternbrew", category: "Tea", manufacturer: "Two Rivers Foods", litres: 1500, price: 12, trend: 0.06 },
  { brand: "Sunpeel", category: "Juice", manufacturer: "Two Rivers Foods", litres: 3300, price: 14, trend: 0.03 },
  { brand: "Orchard Nine", category: "Juice", manufacturer: "Kitehill Group", litres: 1400, price: 19, trend: 0.11 },
  { brand: "Pulpwick", category: "Juice", manufacturer: "Highspring Drinks", litres: 1700, price: 11, trend: -0.08 },
];
const markets = Object.entries({ Shanghai: 13, Beijing: 12, Guangzhou: 10, Chengdu: 7 });

/** Monthly sales of made-up drinks. The current month holds its days so far. */
export function generateConsumption(opened: Day, today: Day): Consumption[] {
  const random = seededRandom(19_930_517);
  const rows: Consumption[] = [];
  for (let month = monthStart(opened); month <= today; month = monthStart(month, 1)) {
    const years = daysBetween(opened, month) / 365;
    const elapsed = Math.min(1, (daysBetween(month, today) + 1) / daysBetween(month, monthStart(month, 1)));
    for (const { litres, price, trend, ...names } of brands) {
      for (const [market, size] of markets) {
        const demand = litres * size * (1 + trend) ** years * season(month, 7, 0.25) * random.between(0.9, 1.1);
        const volume = Math.round(demand * elapsed);
        rows.push({ ...names, market, month, volume, amount: volume * price * random.between(0.96, 1.04) });
      }
    }
  }
  return rows;
}
