export const shopTables = `
CREATE TABLE customers (
  id integer PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL,
  phone text,
  birth_date date,
  city text NOT NULL,
  region text NOT NULL,
  segment text NOT NULL,
  signup_date date NOT NULL
);
COMMENT ON TABLE customers IS 'People with an account. All are generated: none is a real person';
COMMENT ON COLUMN customers.name IS 'Generated name; two customers can share one';
COMMENT ON COLUMN customers.email IS 'Generated address';
COMMENT ON COLUMN customers.phone IS 'Generated number; NULL if not given';
COMMENT ON COLUMN customers.birth_date IS 'Generated; NULL if not given';
COMMENT ON COLUMN customers.region IS 'Sales region: North, South, East or West';
COMMENT ON COLUMN customers.segment IS 'consumer or business';

CREATE TABLE products (
  id integer PRIMARY KEY,
  sku text NOT NULL UNIQUE,
  name text NOT NULL UNIQUE,
  category text NOT NULL,
  price numeric(10,2) NOT NULL,
  cost numeric(10,2) NOT NULL
);
COMMENT ON TABLE products IS 'What the shop sells';
COMMENT ON COLUMN products.price IS 'List price in dollars';
COMMENT ON COLUMN products.cost IS 'What the shop pays for one unit, in dollars';

CREATE TABLE orders (
  id integer PRIMARY KEY,
  customer_id integer NOT NULL,
  ordered_at timestamp NOT NULL,
  status text NOT NULL,
  channel text NOT NULL,
  region text NOT NULL,
  shipped_on date,
  total numeric(10,2) NOT NULL
);
COMMENT ON TABLE orders IS 'One row per order';
COMMENT ON COLUMN orders.status IS 'pending, shipped, delivered, returned or cancelled';
COMMENT ON COLUMN orders.channel IS 'Where it was placed: web, app or marketplace';
COMMENT ON COLUMN orders.region IS 'Sales region: North, South, East or West';
COMMENT ON COLUMN orders.shipped_on IS 'NULL if pending or cancelled';
COMMENT ON COLUMN orders.total IS 'Order value in dollars: the sum of its lines';

CREATE TABLE order_lines (
  order_id integer NOT NULL,
  product_id integer NOT NULL,
  quantity integer NOT NULL,
  unit_price numeric(10,2) NOT NULL
);
COMMENT ON TABLE order_lines IS 'One row per product in an order';
COMMENT ON COLUMN order_lines.quantity IS 'Units ordered';
COMMENT ON COLUMN order_lines.unit_price IS 'Price paid for one unit in dollars, after any discount';

CREATE TABLE stock (
  product_id integer NOT NULL REFERENCES products,
  warehouse text NOT NULL,
  on_hand integer NOT NULL,
  reorder_level integer NOT NULL,
  counted_on date NOT NULL,
  PRIMARY KEY (product_id, warehouse)
);
COMMENT ON TABLE stock IS 'Current stock, one row per product and warehouse';
COMMENT ON COLUMN stock.on_hand IS 'Units in the warehouse';
COMMENT ON COLUMN stock.reorder_level IS 'Stock is low when on_hand is below this';
`;

/** Added after the first rows: checking them all at once is several times faster than row by row. */
export const shopKeys = `
ALTER TABLE orders ADD FOREIGN KEY (customer_id) REFERENCES customers;
ALTER TABLE order_lines
  ADD PRIMARY KEY (order_id, product_id),
  ADD FOREIGN KEY (order_id) REFERENCES orders ON DELETE CASCADE,
  ADD FOREIGN KEY (product_id) REFERENCES products;
CREATE INDEX ON orders (customer_id);
CREATE INDEX ON orders (ordered_at);
`;
