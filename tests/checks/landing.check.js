// The landing page in Chromium, at the widths of a phone and a desktop. SCREENSHOTS=folder saves what it looks like.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/product.js";
import { sending, site } from "../support/site.js";

const { chromium } = createRequire(join(ROOT, ".ci/cache/browser/index.js"))("playwright-core");

for (const [width, locale, heading] of [
  [390, "zh-CN", /贴上/],
  [1280, "en-US", /^Paste/],
]) {
  test(`the picker gives the command to copy, at ${width} pixels`, async (t) => {
    const { origin } = await site(t, {
      "*": sending({ "content-type": "text/html" }, readFileSync(join(ROOT, "docs/index.html"))),
    });
    const browser = await chromium.launch({
      executablePath: "/usr/bin/chromium",
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    t.after(() => browser.close());
    const page = await browser.newPage({
      viewport: { width, height: 800 },
      locale,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(origin);
    assert.match(await page.innerText("h1"), heading);

    const isOnFirstScreen = async (selector) => (await page.locator(selector).boundingBox()).y < 700;
    assert.ok(await isOnFirstScreen("#command"));
    assert.equal(await page.locator("nav a:visible").count(), 3);
    assert.equal(await page.locator('nav a:visible[href$="zh-CN.md"]').count(), Number(locale === "zh-CN"));
    assert.match(await page.innerText("main"), /doc\.html\n[^]*POST \/api\/orders/);
    assert.match(await page.innerText("main"), /not on npm yet|尚未发布/);
    assert.notEqual(await page.getAttribute("#language", "lang"), await page.getAttribute("html", "lang"));

    await page.getByText("Trae CN").click();
    await page.click("#copy");
    await page.waitForSelector("#copied");
    assert.ok(await isOnFirstScreen("#copied"));
    assert.equal(
      await page.evaluate("navigator.clipboard.readText()"),
      "npx --yes swagger-docs-mcp@latest setup trae-cn",
    );
    assert.deepEqual([await page.isVisible("#printed"), await page.isVisible("#edited")], [true, false]);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${width}.png`), fullPage: true });

    await page.click("#language");
    assert.doesNotMatch(await page.innerText("h1"), heading);
    assert.deepEqual(requests, [`${origin}/`]);
    await page.reload();
    assert.doesNotMatch(await page.innerText("h1"), heading);

    await page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })");
    await page.click("#copy");
    await page.waitForSelector("#selected");
    await page.emulateMedia({ forcedColors: "active" });
    assert.equal(
      await page.evaluate("getComputedStyle(document.querySelector('label:has(:checked)')).outlineStyle"),
      "solid",
    );
  });
}
