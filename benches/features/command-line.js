import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { measureElapsedMs } from "../common.js";

const CLI_PATH = join(import.meta.dirname, "../../target/release/orgot");

/** Yields `[feature, milliseconds]` for whole commands, including any founding or loading that they need. */
export async function* measureCommandLineFeatures({ files, directory, link }) {
  const outputPath = join(directory, "out");
  const loadArguments = ["run", "--load", files.save, "--ticks", 0];
  const commands = {
    Founding: ["run", files.scenario, "--ticks", 0],
    Loading: loadArguments,
    Saving: [...loadArguments, "--save", outputPath],
    "The slowest export": [
      ...loadArguments,
      "--view",
      "populations",
      "--csv",
      outputPath,
      "--svg",
      `${outputPath}.svg`,
    ],
    "Making a link": ["link", files.save],
    "Opening a link to tick 500": ["run", "--link", link],
    "300 epochs": ["evolve", "--load", files.save],
    "500 turns of a dish": ["dish", files.dish, "--turns", 500],
    "100 ticks with scripts": ["run", files.scripted, "--ticks", 100],
    "An experiment": ["sweep", files.experiment, "--csv", `${outputPath}.csv`],
  };
  for (const [feature, args] of Object.entries(commands))
    yield [
      feature,
      await measureElapsedMs(() => execFileSync(CLI_PATH, args.map(String), { stdio: "pipe" })),
    ];
}
