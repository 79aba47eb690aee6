import { addDays, type Day } from "./calendar";
import type { Random } from "./random";

export type Customer = {
  id: number;
  name: string;
  email: string;
  phone: string | null;
  birth_date: Day | null;
  city: string;
  region: string;
  segment: "consumer" | "business";
  signup_date: Day;
};

const regions = [
  { name: "North", share: 31, cities: ["Chicago", "Minneapolis", "Detroit", "Milwaukee"] },
  { name: "East", share: 28, cities: ["New York", "Boston", "Philadelphia", "Baltimore"] },
  { name: "West", share: 24, cities: ["Seattle", "Denver", "San Diego", "Portland"] },
  { name: "South", share: 17, cities: ["Austin", "Atlanta", "Miami", "Nashville"] },
];

const givenNames = `Alder Aspen Basil Briar Brook Cedar Clover Coral Dahlia Ember Fern Flint Hazel Heath Indigo Iris
  Jasper Juniper Lark Laurel Linden Maple Olive Opal Reed River Robin Rowan Sage Sorrel Willow Wren`.split(/\s+/);
const familyStarts = "Amber Ash Birch Cold Elm Fair Frost Green Hollow Moss Oak Pine Rain Silver Stone Thorn".split(
  " ",
);
const familyEnds = "bank barrow brook combe croft dale fell ford gate haven mere ridge vale wick".split(" ");

/** Names are put together from words for plants and places; addresses and numbers are those reserved for examples. */
export function generateCustomer(random: Random, id: number, signup: Day): Customer {
  const name = `${random.pick(givenNames)} ${random.pick(familyStarts)}${random.pick(familyEnds)}`;
  const region = random.pick(regions, ({ share }) => share);
  return {
    id,
    name,
    email: `${name.toLowerCase().replace(" ", ".")}.${id}@example.com`,
    phone: random.chance(0.85) ? `+1 ${random.integer(201, 799)} 555 0${random.integer(100, 199)}` : null,
    birth_date: random.chance(0.7) ? addDays(signup, -random.integer(19 * 365, 70 * 365)) : null,
    city: random.pick(region.cities),
    region: region.name,
    segment: random.chance(0.12) ? "business" : "consumer",
    signup_date: signup,
  };
}
