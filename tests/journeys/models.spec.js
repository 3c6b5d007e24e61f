import { expect, test } from "../support/site.js";

test("the page opens with a sentence and a picture, and each model leads to where it falls short", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await site.open("#/models");
  await expect(page.getByText("The best formula,")).toBeInViewport({ ratio: 1 });
  await expect(site.figure("benchmark").locator("svg text", { hasText: "SCM" }).first()).toBeInViewport();
  await expect(page.getByRole("table")).toHaveCount(0);
  await site.figure("benchmark").getByRole("application").press("ArrowRight");
  await page.getByRole("link", { name: "See where it falls short" }).click();
  await expect(site.figure("parts")).toContainText("Its weakest set is");
  await expect(site.figure("disagreements").locator("tbody tr")).toHaveCount(10);
  await site.open("#/figure?name=figure1&model=gpt2");
  await page.getByRole("link", { name: "Fit the axis to GPT-2" }).click();
  await expect(site.figure("figure1")).toContainText("The axis is fitted");
});

test("the table of models opens each one's figures, loading only that run", async ({ site, page, host }) => {
  await site.open("#/models");
  await page.getByRole("link", { name: "how much the wording matters" }).click();
  await expect(site.figure("prompts")).toContainText("GPT-2, list");
  await page.goBack();
  await page.getByRole("link", { name: "what best explains each model" }).click();
  await expect(site.figure("accounts")).toContainText("SmolLM2");
  await page.goBack();
  await page.getByRole("link", { name: "The full tables" }).click();
  await site.settled();
  await expect(site.figure("model-phenomena").locator("tbody tr")).toHaveCount(10);
  await expect(site.figure("model-fits").getByRole("row", { name: /^GPT-2 Large/ })).toContainText("0.11 (");
  await site.figure("model-phenomena").getByRole("link", { name: "GPT-2 Medium" }).click();
  await expect(site.figure("verdicts")).toContainText("Crossed design");
  await expect(page.getByText("openai-community/gpt2-medium at revision")).toBeVisible();
  expect(host.requests.filter((path) => path.includes("/runs/")).map((path) => path.split("/").pop())).toEqual(["gpt2-medium.json"]);
});

test("two models are contrasted, and the pairs that separate them can be exported", async ({ site }) => {
  await site.open("#/figure?name=contrast&model=scm:leuven&other=sumsim:leuven");
  await expect(site.figure("disagreements").locator("tbody tr")).toHaveCount(15);
  const csv = String(await site.save("separating-pairs"));
  expect(csv).toMatch(/^phenomenon,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion\n(,.+\n){24}$/);
});

test("the follow-up shows its reliabilities, its diversity result and the hybrids", async ({ site, page }) => {
  await site.open("#/figure?name=follow-up");
  await expect(site.figure("diversity-2024")).toContainText("leaned against diversity");
  await site.figure("fits-2024").getByRole("button", { name: "Data table" }).click();
  await expect(page.getByRole("row", { name: /^mammals, specific, multi-premise SCM on leuven/ })).toContainText("0.873");
  await expect(site.figure("fits-2024").getByRole("row", { name: /SCM on all-MiniLM-L6-v2/ })).toHaveCount(12);
});
