// Workarounds, through Playwright's internals, for protocol features that released Firefox lacks.
import { once } from "node:events";
import { test as base } from "@playwright/test";

const getImplementation = (object) => object._connection.toImpl(object);

/** Skips the colour scheme command, which Firefox lacks. The page has only one colour scheme. */
export const test = base.extend({
  browser: async ({ browser, browserName }, use) => {
    if (browserName === "firefox") {
      const session = getImplementation(browser)._browserSession;
      const send = session.send.bind(session);
      session.send = async (command, ...rest) =>
        command === "emulation.setMediaFeaturesOverride" ? {} : send(command, ...rest);
    }
    await use(browser);
  },
});

/** Returns the path of the next download. Firefox gives a blob download no id, so Playwright ignores it. */
export async function waitForDownloadPath(page) {
  if (page.context().browser().browserType().name() !== "firefox")
    return (await page.waitForEvent("download")).path();
  const signal = AbortSignal.timeout(15_000);
  const [{ filepath }] = await once(
    getImplementation(page).delegate._session,
    "browsingContext.downloadEnd",
    {
      signal,
    },
  );
  return filepath;
}
