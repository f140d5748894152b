const MAX_CPU_SECONDS = 1.5;

/** Times `step`, which returns the population, for up to `maxTicks` ticks, and prints one JSON line. */
export function reportUpdateRate(step, { warmUpTicks, maxTicks }) {
  for (let i = 0; i < warmUpTicks; i++) step();
  const start = process.cpuUsage();
  const run = { updates: 0, cpu: 0, ticks: 0 };
  for (; run.ticks < maxTicks && run.cpu < MAX_CPU_SECONDS; run.ticks++) {
    run.updates += step();
    const { user, system } = process.cpuUsage(start);
    run.cpu = (user + system) / 1e6;
  }
  console.log(JSON.stringify(run));
}
