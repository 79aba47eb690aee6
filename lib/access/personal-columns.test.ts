import { expect, it } from "vitest";
import { suggestionFor } from "./personal-columns";

const suggest = (name, table = "things", more = {}) => suggestionFor({ name, kind: "text", ...more }, { name: table });

it.each(["email", "E_MAIL", "BillingAddress", "address2", "homePhone", "last_name", "surname", "IPAddress", "手机号"])(
  "masks %s",
  (name) => expect(suggest(name)).toBe("mask"),
);

it.each(["SSN", "password_hash", "BirthDate", "date_of_birth", "tax_id", "card_number", "base_salary", "身份证号"])(
  "hides %s",
  (name) => expect(suggest(name)).toBe("hide"),
);

it.each(["name", "hotel", "shipping", "description", "address_id", "email_sent_at", "product_name", "business"])(
  "leaves %s alone",
  (name) => expect(suggest(name)).toBeUndefined(),
);

it("takes the table, the type and a comment into account", () => {
  expect(suggest("name", "Customers")).toBe("mask");
  expect(suggest("email_verified", "users", { kind: "boolean" })).toBeUndefined();
  expect(suggest("sjh", "kh", { comment: "手机号" })).toBe("mask");
});
