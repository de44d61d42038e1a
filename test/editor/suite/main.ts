/** VS Code calls this inside its extension host. */
export async function run() {
  const { default: Mocha } = await import("mocha");
  const mocha = new Mocha({ timeout: 120_000, color: false });
  // The tests are in this bundle, so Mocha is asked for its globals without loading a file.
  mocha.suite.emit("pre-require", globalThis, "", mocha);
  await import("./spelling.js");
  await import("./models.js");
  const { failures, passes } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  if (failures > 0 || passes === 0) throw new Error(`${failures} editor tests failed, and ${passes} passed.`);
}
