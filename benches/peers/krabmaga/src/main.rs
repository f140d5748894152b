//! A peer: the rules of `objects.js`, on krABMaga's schedule and grid. `krabmaga-peer SIDE`.

use std::any::Any;

use cpu_time::ProcessTime;
use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::dense_object_grid_2d::DenseGrid2D;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::location::Int2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use krabmaga::rand::{Rng, SeedableRng};
use krabmaga::rand_pcg::Pcg64Mcg;

const SHEEP: usize = 0;
const WOLF: usize = 1;
const ENERGY_GAIN: [f64; 2] = [5.0, 13.0];
const BIRTH_PROBABILITY: [f64; 2] = [0.4, 0.2];
const REGROWTH_TICKS: u8 = 10;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone)]
struct Animal {
    id: u32,
    kind: usize,
    position: Int2D,
    energy: f64,
}

struct Meadow {
    side: i32,
    grass: Vec<u8>,
    sheep: DenseGrid2D<u32>,
    dead: Vec<bool>,
    newborn: Vec<Animal>,
    population: u64,
    random: Pcg64Mcg,
}

impl Meadow {
    fn add_animal(&mut self, kind: usize, position: Int2D, energy: f64) {
        let id = self.dead.len() as u32;
        self.dead.push(false);
        self.population += 1;
        if kind == SHEEP {
            self.sheep.set_object_location(id, &position);
        }
        self.newborn.push(Animal { id, kind, position, energy });
    }

    fn kill_animal(&mut self, id: u32) {
        self.dead[id as usize] = true;
        self.population -= 1;
    }

    fn schedule_newborn(&mut self, schedule: &mut Schedule, time: f32) {
        for animal in self.newborn.drain(..) {
            let order = animal.kind as i32;
            schedule.schedule_repeating(Box::new(animal), time, order);
        }
    }
}

fn downcast_meadow(state: &mut dyn State) -> &mut Meadow {
    state.as_any_mut().downcast_mut().expect("there is no other state")
}

impl Agent for Animal {
    fn step(&mut self, state: &mut dyn State) {
        let meadow = downcast_meadow(state);
        if meadow.dead[self.id as usize] {
            return;
        }
        let (dx, dy) = STEPS[meadow.random.random_range(0..8)];
        let [x, y] =
            [self.position.x + dx, self.position.y + dy].map(|n| n.rem_euclid(meadow.side));
        self.position = Int2D { x, y };
        self.energy -= 1.0;
        if self.kind == SHEEP {
            let grass = &mut meadow.grass[(y * meadow.side + x) as usize];
            if *grass == 0 {
                *grass = REGROWTH_TICKS;
                self.energy += ENERGY_GAIN[SHEEP];
            }
        } else if let Some(sheep_ids) = meadow.sheep.get_objects_unbuffered(&self.position) {
            meadow.sheep.remove_object_location(sheep_ids[0], &self.position);
            meadow.kill_animal(sheep_ids[0]);
            self.energy += ENERGY_GAIN[WOLF];
        }
        if self.energy < 1.0 - self.kind as f64 {
            return meadow.kill_animal(self.id);
        }
        if meadow.random.random_bool(BIRTH_PROBABILITY[self.kind]) {
            self.energy /= 2.0;
            meadow.add_animal(self.kind, self.position, self.energy);
        }
        if self.kind == SHEEP {
            meadow.sheep.set_object_location(self.id, &self.position);
        }
    }

    fn is_stopped(&mut self, state: &mut dyn State) -> bool {
        downcast_meadow(state).dead[self.id as usize]
    }
}

impl State for Meadow {
    fn init(&mut self, schedule: &mut Schedule) {
        self.schedule_newborn(schedule, 0.0);
    }

    fn after_step(&mut self, schedule: &mut Schedule) {
        self.schedule_newborn(schedule, schedule.time + 1.0);
    }

    fn update(&mut self, _: u64) {
        self.sheep.lazy_update();
        self.grass.iter_mut().for_each(|grass| *grass = grass.saturating_sub(1));
    }

    fn reset(&mut self) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

fn main() {
    let side: i32 = std::env::args().nth(1).and_then(|side| side.parse().ok()).expect("a side");
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut random_grass =
        |_| u8::from(random.random_bool(0.5)) * random.random_range(1..=REGROWTH_TICKS);
    let (grass, sheep) =
        ((0..side * side).map(&mut random_grass).collect(), DenseGrid2D::new(side, side));
    let mut meadow =
        Meadow { side, grass, sheep, dead: Vec::new(), newborn: Vec::new(), population: 0, random };
    for (kind, tiles_per_animal) in [(SHEEP, 5), (WOLF, 10)] {
        for _ in 0..side * side / tiles_per_animal {
            let [x, y] = [(); 2].map(|()| meadow.random.random_range(0..side));
            let energy = meadow.random.random_range(1..=2 * ENERGY_GAIN[kind] as u32);
            meadow.add_animal(kind, Int2D { x, y }, energy.into());
        }
    }
    let mut schedule = Schedule::new();
    meadow.init(&mut schedule);
    (0..20).for_each(|_| schedule.step(&mut meadow));

    let (start, mut updates, mut ticks) = (ProcessTime::now(), 0, 0);
    let cpu_seconds = || start.elapsed().as_secs_f64();
    while ticks < 200 && cpu_seconds() < 1.5 {
        updates += meadow.population;
        ticks += 1;
        schedule.step(&mut meadow);
    }
    println!(r#"{{"updates":{updates},"cpu":{},"ticks":{ticks}}}"#, cpu_seconds());
}
