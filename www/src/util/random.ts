// Seeds for new simulations.

export const createRandomSeed = () => 1 + Math.floor(Math.random() * 99_999);
