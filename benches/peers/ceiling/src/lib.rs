//! The ceiling: wolves, sheep and grass on walled hexes, with no genome, identity or statistics.
//!
//! A tile is one byte: five bits count down to grown grass, and two name the occupant.

const GRASS: u8 = 31;
const SHEEP: u8 = 32;
const WOLF: u8 = 64;
/// A wall has both bits set.
const OCCUPANT: u8 = SHEEP | WOLF;
const REGROWTH_TICKS: u8 = 10;

#[inline(always)]
fn next_random(state: &mut u32) -> u32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    *state
}

#[derive(Clone)]
struct Population {
    tiles: Vec<u32>,
    energies: Vec<i16>,
    len: usize,
}

pub struct Meadow {
    stride: usize,
    tiles: Vec<u8>,
    populations: [Population; 2],
    scratch: Population,
    /// For each set of sides and six random bits, the offset of one of those sides.
    steps: Vec<i32>,
    random: u32,
    eaten_sheep_count: usize,
}

impl Meadow {
    fn new(side: usize) -> Self {
        let (stride, capacity) = (side + 2, side * side + 2);
        let offsets = [1, -1].map(|sign| [1, stride as i32, stride as i32 - 1].map(|n| sign * n));
        let mut steps = vec![0; 4096];
        for (set, row) in steps.chunks_mut(64).enumerate().skip(1) {
            let sides = (0..6).filter(|side| set >> side & 1 == 1).cycle().skip(set);
            row.iter_mut().zip(sides).for_each(|(step, side)| *step = offsets[side % 2][side / 2]);
        }
        let scratch = Population { tiles: vec![0; capacity], energies: vec![0; capacity], len: 0 };
        let (mut populations, mut random) = ([scratch.clone(), scratch.clone()], 1);
        let mut tiles = vec![OCCUPANT; stride * stride];
        for tile in (1..=side).flat_map(|y| (1..=side).map(move |x| y * stride + x)) {
            let bits = next_random(&mut random);
            tiles[tile] = (bits & 1) as u8 * (1 + (bits >> 1 & 127) as u8 % REGROWTH_TICKS);
            let (population, kind) = match bits >> 8 & 255 {
                ..48 => (&mut populations[0], SHEEP),
                48..56 => (&mut populations[1], WOLF),
                _ => continue,
            };
            population.tiles[population.len] = tile as u32;
            population.energies[population.len] = 1 + (bits >> 16 & 7) as i16;
            population.len += 1;
            tiles[tile] |= kind;
        }
        Self { stride, tiles, populations, scratch, steps, random, eaten_sheep_count: 0 }
    }

    /// Moves, feeds and breeds one species. Returns the number of animals that ate.
    #[inline(always)]
    fn step_population<const WOLVES: bool>(&mut self) -> usize {
        // `birth_threshold` is a probability out of 65,536.
        let (kind, gain, birth_threshold) =
            if WOLVES { (WOLF, 4, 6554) } else { (SHEEP, 5, 26214) };
        let population = &mut self.populations[usize::from(WOLVES)];
        let (tiles, steps) = (&mut self.tiles[..], &self.steps[..4096]);
        let (next_tiles, energies) = (&mut self.scratch.tiles[..], &mut self.scratch.energies[..]);
        let (stride, mut random, mut len, mut meal_count) = (self.stride, self.random, 0, 0);
        for (&from, &energy) in population.tiles[..population.len].iter().zip(&population.energies)
        {
            let from = from as usize;
            let origin = tiles[from];
            if !WOLVES && origin & OCCUPANT != SHEEP {
                continue;
            }
            let (south, north) = (from + stride, from - stride);
            let (mut free, mut food) = (0, 0);
            let neighbours = [from + 1, from - 1, south, north, south - 1, north + 1];
            for (side, neighbour) in neighbours.map(|tile| tiles[tile]).into_iter().enumerate() {
                let has_food = if WOLVES { neighbour & OCCUPANT == SHEEP } else { neighbour == 0 };
                free |= usize::from(neighbour & OCCUPANT == 0) << side;
                food |= usize::from(has_food) << side;
            }
            let (bits, ate) = (next_random(&mut random), usize::from(food != 0));
            let step = steps[(food | free & ate.wrapping_sub(1)) << 6 | bits as usize & 63];
            let to = from.wrapping_add_signed(step as isize);
            let energy = energy - 1 + gain * ate as i16;
            let (survives, gives_birth) =
                (energy > 0, (bits >> 16 < birth_threshold) & (energy > 1) & (to != from));
            let energy = energy.min(1000) >> u8::from(gives_birth);
            tiles[from] = origin & GRASS | (kind * u8::from(gives_birth));
            let grazed = if WOLVES { 0 } else { REGROWTH_TICKS * ate as u8 };
            tiles[to] = tiles[to] & GRASS | grazed | (kind * u8::from(survives));
            for (tile, is_kept) in [(to, survives), (from, gives_birth)] {
                (next_tiles[len], energies[len]) = (tile as u32, energy);
                len += usize::from(is_kept);
            }
            meal_count += ate;
        }
        (self.random, self.scratch.len) = (random, len);
        std::mem::swap(population, &mut self.scratch);
        meal_count
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn create_meadow(side: usize) -> Box<Meadow> {
    Box::new(Meadow::new(side))
}

/// Advances one tick. Returns the number of animals alive at its start.
#[unsafe(no_mangle)]
pub extern "C" fn step_meadow(meadow: &mut Meadow) -> usize {
    let animal_count =
        meadow.populations[0].len - meadow.eaten_sheep_count + meadow.populations[1].len;
    meadow.step_population::<false>();
    meadow.eaten_sheep_count = meadow.step_population::<true>();
    meadow.tiles.iter_mut().for_each(|tile| *tile -= u8::from(*tile & GRASS != 0));
    animal_count
}
