import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { requireProgram } from "./programs";
import type { ScratchDatabase } from "./scratch-database";

const pagila = fileURLToPath(new URL("../../../shared/data/pagila/", import.meta.url));

const smallSchema = `
  CREATE TABLE category (category_id int PRIMARY KEY, name text NOT NULL);
  CREATE TABLE film (film_id int PRIMARY KEY, title text NOT NULL, rating text, length int, rental_rate numeric(4,2));
  CREATE TABLE film_category (film_id int REFERENCES film, category_id int REFERENCES category, PRIMARY KEY (film_id, category_id));
  CREATE TABLE inventory (inventory_id int PRIMARY KEY, film_id int REFERENCES film);
  CREATE TABLE rental (rental_id int PRIMARY KEY, inventory_id int REFERENCES inventory, return_date timestamptz);
  CREATE TABLE payment (payment_id int PRIMARY KEY, rental_id int, amount numeric(5,2));
  INSERT INTO category VALUES (1, 'Comedy'), (2, 'Drama'), (3, 'Sports');
  INSERT INTO film SELECT n, 'Film ' || n, (ARRAY['G', 'PG', 'R'])[n % 3 + 1], 80 + n * 7, n % 4 + 0.99 FROM generate_series(1, 10) n;
  INSERT INTO film_category SELECT n, n % 3 + 1 FROM generate_series(1, 10) n;
  INSERT INTO inventory SELECT n, n % 10 + 1 FROM generate_series(1, 20) n;
  INSERT INTO rental SELECT n, n % 20 + 1, CASE WHEN n % 7 > 0 THEN now() END FROM generate_series(1, 60) n;
  INSERT INTO payment SELECT n, n, n % 5 + 0.99 FROM generate_series(1, 60) n;`;

/** Makes a film rental database: Pagila where a copy lies beside the checkout, else a few tables of the same names. */
export async function createRentals(postgres: ScratchDatabase, name: string): Promise<"Pagila" | "small"> {
  if (!existsSync(pagila)) return postgres.create(name, smallSchema).then(() => "small");
  await postgres.create(name);
  const files = ["pagila-schema.sql", "pagila-data.sql"].flatMap((file) => ["--file", pagila + file]);
  const options = ["--quiet", "--set", "ON_ERROR_STOP=1", "--dbname", postgres.url(name)];
  execFileSync(requireProgram("postgres", "psql"), [...options, ...files]);
  return "Pagila";
}
