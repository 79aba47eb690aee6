import type { Page } from "@playwright/test";

export async function choosePassword(page: Page, password: string, repeated = password): Promise<void> {
  await page.getByLabel("New password").fill(password);
  await page.getByLabel("Repeat the password").fill(repeated);
}

export async function signInWithPassword(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

/** Whether the page's cookie, as it stands, is anyone's sign-in. */
export async function isSignedIn(page: Page): Promise<boolean> {
  return (await page.request.get("/api/v1/account/tokens")).ok();
}

/** Leaves the page first, since it may still be fetching with the cookie. */
export async function forgetSignIn(page: Page): Promise<void> {
  await page.goto("about:blank");
  await page.context().clearCookies();
}
