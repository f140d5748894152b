// The core's limits on the values that a user can enter.
import { computed } from "@preact/signals";
import { getInputLimits } from "orgot";

/** Lazy, because the wasm module is instantiated after this module is evaluated. */
export const inputLimits = computed(() => getInputLimits());
