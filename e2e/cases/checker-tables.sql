-- Added to the shop for the checker's own cases, in both dialects: a composite key, and tables that declare no key.
CREATE TABLE shipments (
  depot varchar(10) NOT NULL, shipment_no integer NOT NULL, freight decimal(8,2) NOT NULL,
  PRIMARY KEY (depot, shipment_no));
CREATE TABLE parcels (
  id integer PRIMARY KEY, depot varchar(10) NOT NULL, shipment_no integer NOT NULL, weight decimal(8,2) NOT NULL,
  FOREIGN KEY (depot, shipment_no) REFERENCES shipments (depot, shipment_no));
CREATE TABLE authors (id integer, name varchar(40), advance decimal(8,2));
CREATE TABLE books (id integer, author_id integer, title varchar(40), pages integer, published_at timestamp NULL);
CREATE TABLE shifts (
  year_no integer, month_name varchar(9), weekday varchar(3), pay_month varchar(7), hours integer NOT NULL);

INSERT INTO shipments VALUES ('east', 1, 40), ('east', 2, 25), ('west', 1, 60);
INSERT INTO parcels VALUES (1, 'east', 1, 2.5), (2, 'east', 1, 4), (3, 'east', 2, 1), (4, 'west', 1, 9);
INSERT INTO authors VALUES (1, 'Author A', 500), (2, 'Author B', 300), (3, 'Author C', 100);
INSERT INTO books VALUES
  (1, 1, 'Tides', 200, '2020-03-01'), (2, 1, 'Ferns', 200, '2020-12-31'), (3, 2, 'Kilns', 90, '2021-06-15');
INSERT INTO shifts VALUES (2020, 'January', 'Mon', '2020-01', 8), (2020, 'April', 'Fri', '2020-04', 6);
