import { expect, it } from "vitest";
import { parseAddress, targetOf } from "./address";

it("decodes each part, and fills in the defaults", () => {
  expect(parseAddress(" postgresql://a%40b:p%2Fw%25@[::1]/%E8%8C%B6 ")).toMatchObject({
    dialect: "postgres",
    host: "::1",
    port: 5432,
    user: "a@b",
    password: "p/w%",
    database: "茶",
    tls: { mode: "prefer" },
    display: "postgresql://a%40b@[::1]/%E8%8C%B6",
  });
  expect(parseAddress("mariadb://root@db?ssl-mode=VERIFY_IDENTITY")).toMatchObject({
    dialect: "mysql",
    port: 3306,
    database: "",
    tls: { mode: "verify-full" },
  });
  expect(parseAddress("postgres:///shop?host=/run/postgresql&user=ann")).toMatchObject({ host: "/run/postgresql" });
});

it("gives one target to one database, whoever logs in", () => {
  const target = (url) => targetOf(parseAddress(url));
  expect(target("postgresql://ann:x@DB.example/shop?sslmode=require")).toBe(
    target("postgres://bo@db.example:5432/shop"),
  );
  expect(target("postgres://ann@db.example/shop?host=other.example")).not.toBe(
    target("postgres://ann@db.example/shop"),
  );
  expect(target("postgres://ann@db.example")).not.toBe(target("postgres://bo@db.example"));
});

it.each([
  "hunter2",
  "https://ann:hunter2@db/shop",
  "postgres://ann:hunter2#x@db/shop",
  "postgres://ann:12/hunter2@db/shop",
  "postgres://ann:12?hunter2@db/shop",
  "postgres://ann:hunter2%@db/shop",
  "postgres://ann:hunter2%00@db/shop",
  "postgres://ann:hunter2@db/shop%00options%00x",
  "postgres://:hunter2@db/shop",
  "postgres://ann:hunter2@db/shop?sslmod=verify-full",
  "postgres://ann:hunter2@db/shop?sslmode=verify",
  "postgres://ann:hunter2@db/shop?sslmode=verify-ca",
  "postgres://ann:hunter2@db/shop?port=x",
])("refuses %s without repeating it", (url) => {
  const secretive = expect.not.stringContaining("hunter2");
  expect(() => parseAddress(url)).toThrow(expect.objectContaining({ code: "invalid", message: secretive }));
});
