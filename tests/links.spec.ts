import { expect, nativeEnergies, quietmote, test } from "./harness.js";

test("the address shows a friend the same", async ({ lab, friend, page }) => {
  await lab.open();
  await lab.field("Data").selectOption("Real: air temperature");
  await lab.field("Network").selectOption("Random");
  await lab.field("k").fill("4");
  const sets = ["trace.sample=vlinder-temperature", "network.layout=random", "topk.k=4"];
  const energies = nativeEnergies(
    "examples/opening.toml",
    ...sets.flatMap((set) => ["--set", set]),
  );
  await lab.expectEnergies(energies);
  await lab.field("Method to watch").selectOption("FILA eager");
  await lab.seek(640);
  await page.locator(".answer button").first().click();
  await expect(page).toHaveURL(/method=fila-eager&epoch=640&node=\d+&paused=1$/);
  expect(page.url().length).toBeLessThan(300);

  await friend.open(page.url());
  await friend.expectEnergies(energies);
  await expect(friend.story).toHaveText(await lab.story.textContent());
  await expect
    .poll(async () => String(await friend.pictures()) === String(await lab.pictures()))
    .toBe(true);
});

test("Back undoes a change of scenario", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(300);
  await expect(page).toHaveURL(/epoch=300/);
  const [address, energies] = [page.url(), await lab.energies()];
  await lab.field("k").fill("7");
  await expect(page).not.toHaveURL(address);
  await page.goBack();
  await expect(lab.field("k")).toHaveValue("3");
  await lab.expectEnergies(energies);
});

test("a link from the command line brings its files, and survives a reload", async ({
  lab,
  page,
}) => {
  await lab.open(quietmote("link", "examples/office.toml"));
  await lab.expectEnergies(nativeEnergies("examples/office.toml"));
  await lab.field("k").fill("3");
  await lab.seek(77);
  await expect(page).toHaveURL(/epoch=77/);
  await page.reload();
  await lab.expectEnergies(nativeEnergies("examples/office.toml", "--set", "topk.k=3"));
});

test("a damaged link says so, and leaves a working page", async ({ lab, page }) => {
  const whole = quietmote("link", "examples/office.toml");
  await page.goto(whole.slice(0, 60));
  await expect(lab.alert).toContainText("This link is damaged: its scenario");
  await lab.expectEnergies(nativeEnergies("examples/opening.toml"));
  await lab.expectState("error");

  await lab.open(whole);
  await page.goto(whole.slice(0, -9));
  await expect(lab.alert).toContainText("This link is damaged: its data");
  await lab.expectEnergies(nativeEnergies("examples/office.toml"));
});

test("a link from a newer release opens, and says that its results may differ", async ({
  lab,
  page,
}) => {
  const link = quietmote("link", "examples/opening.toml");
  await lab.open(link.replace(/&by=[\d.]+/, "&by=99.0.0"));
  await expect(lab.alert).toContainText("made with Quietmote 99.0.0, which is newer");
  await lab.expectEnergies(nativeEnergies("examples/opening.toml"));
  await expect(page).not.toHaveURL(/by=99/);

  await lab.open(`${link}&epoch=300`);
  await expect(lab.alert).toBeHidden();
});
