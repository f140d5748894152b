// The page's entry point: loads the wasm module, opens the first world and renders the app.
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/panels.css";
import "./styles/charts.css";
import "./styles/census.css";
import "./styles/microbes.css";
import "./styles/dish.css";
import "./styles/scripts.css";
import "./styles/storage.css";
import "./styles/classroom.css";
import "./styles/touch.css";
import "./styles/loading.css";
import { render } from "preact";
import { App } from "./app/App.tsx";
import { startRunNotices } from "./app/runNotices.ts";
import { DialogStack } from "./controls/Dialog.tsx";
import { loadWasm } from "./simulation/wasm.ts";
import { loadCatalogue } from "./species/catalogue.ts";
import { openFirstWorld } from "./storage/startup.ts";
import { getErrorMessage, tryCall } from "./util/errors.ts";

const root = document.getElementById("app") as HTMLElement;

async function startPage() {
  await loadWasm();
  loadCatalogue();
  addEventListener("storage", loadCatalogue);
  render(<DialogStack />, document.getElementById("dialogs") as HTMLElement);
  await openFirstWorld();
  startRunNotices();
  root.replaceChildren();
  render(<App />, root);
  if (import.meta.env.MODE === "production")
    tryCall(() => navigator.serviceWorker.register("service-worker.js").catch(() => {}));
}

// In an unsupported browser, the script in index.html sets this class and lists the supported ones.
if (!document.documentElement.classList.contains("unsupported"))
  startPage().catch((error) => {
    const splash = root.querySelector(".splash") ?? root;
    splash.textContent = `Orgot could not start: ${getErrorMessage(error)}`;
  });
