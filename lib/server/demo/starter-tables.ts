export const starterTables = `
CREATE TABLE sales_data (
  id integer PRIMARY KEY,
  transaction_date date NOT NULL,
  product_id text NOT NULL,
  amount numeric(10,2) NOT NULL,
  region text NOT NULL
);
COMMENT ON TABLE sales_data IS 'One row per sale';
COMMENT ON COLUMN sales_data.amount IS 'Value of the sale in dollars';
INSERT INTO sales_data VALUES
  (1, '2023-01-01', 'P001', 100.00, 'North'),
  (2, '2023-01-02', 'P002', 150.50, 'South'),
  (3, '2023-01-03', 'P001', 120.00, 'East'),
  (4, '2023-01-04', 'P003', 200.00, 'West'),
  (5, '2023-01-05', 'P002', 160.00, 'North');

CREATE TABLE inventory_items (
  id integer PRIMARY KEY,
  product_id text NOT NULL UNIQUE,
  product_name text NOT NULL,
  stock_count integer NOT NULL,
  warehouse_location text NOT NULL
);
COMMENT ON TABLE inventory_items IS 'One row per product, with its stock and where it is kept';
COMMENT ON COLUMN inventory_items.stock_count IS 'Units in stock';
INSERT INTO inventory_items VALUES
  (1, 'P001', 'Laptop', 50, 'Warehouse A'),
  (2, 'P002', 'Mouse', 200, 'Warehouse B'),
  (3, 'P003', 'Keyboard', 150, 'Warehouse A'),
  (4, 'P004', 'Monitor', 30, 'Warehouse C');
ALTER TABLE sales_data ADD FOREIGN KEY (product_id) REFERENCES inventory_items (product_id);

CREATE TABLE college_entrance_examination (
  examination_year integer PRIMARY KEY,
  candidates_count integer NOT NULL,
  retake_count integer NOT NULL
);
COMMENT ON TABLE college_entrance_examination IS '历年高考报名情况。除2016年考生人数外，均为虚构数据';
COMMENT ON COLUMN college_entrance_examination.examination_year IS '高考年份';
COMMENT ON COLUMN college_entrance_examination.candidates_count IS '考生人数，单位：万人';
COMMENT ON COLUMN college_entrance_examination.retake_count IS '复读人数（虚构），单位：万人';
INSERT INTO college_entrance_examination VALUES
  (2014, 910, 96), (2015, 925, 102), (2016, 940, 110), (2017, 955, 117), (2018, 980, 125);

CREATE TABLE college_entrance_admission (
  admission_year integer PRIMARY KEY,
  admission_count integer NOT NULL,
  bachelor_count integer NOT NULL,
  college_count integer NOT NULL
);
COMMENT ON TABLE college_entrance_admission IS '历年高考录取情况。除2016年外，均为虚构数据';
COMMENT ON COLUMN college_entrance_admission.admission_year IS '录取年份';
COMMENT ON COLUMN college_entrance_admission.admission_count IS '录取人数，单位：万人';
COMMENT ON COLUMN college_entrance_admission.bachelor_count IS '本科录取人数，单位：万人';
COMMENT ON COLUMN college_entrance_admission.college_count IS '专科录取人数，单位：万人';
INSERT INTO college_entrance_admission VALUES
  (2014, 715, 375, 340), (2015, 741, 390, 351), (2016, 772, 405, 367), (2017, 793, 418, 375), (2018, 820, 434, 386);

CREATE TABLE consumption (
  brand text NOT NULL,
  category text NOT NULL,
  manufacturer text NOT NULL,
  market text NOT NULL,
  month date NOT NULL,
  amount numeric(14,2) NOT NULL,
  volume integer NOT NULL,
  PRIMARY KEY (brand, market, month)
);
COMMENT ON TABLE consumption IS 'Monthly drink sales by brand and market. All names and figures are made up';
COMMENT ON COLUMN consumption.brand IS '品牌';
COMMENT ON COLUMN consumption.category IS '品类: Water, Tea or Juice';
COMMENT ON COLUMN consumption.manufacturer IS '厂商';
COMMENT ON COLUMN consumption.market IS '市场: a city';
COMMENT ON COLUMN consumption.month IS '月份: the first day of the month';
COMMENT ON COLUMN consumption.amount IS '销售额: sales in yuan (元)';
COMMENT ON COLUMN consumption.volume IS '销量: sales in litres (升)';
`;
