//! The phenotype: the abilities, thresholds and costs that are computed from a genome at birth.

use super::diet::{Diet, DietArray};
use super::preferences::PreferenceTableId;
use crate::base::bits::bits_if;
use crate::base::energy::{ENERGY_UNIT, Energy, scale_energy, units_to_energy};
use crate::base::random::Probability16;
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::light::{STANDARD_CHLOROPLASTS, compute_chloroplast_mass};
use crate::planet::scripts::ScriptId;
use crate::planet::settings::{PlanetSetting, PlanetSettings};
use crate::planet::tiles::flag;

/// The duration of the trail of an orgot with no stealth.
const MAX_TRAIL_TICKS: f64 = 48.0;
/// Other orgots recognise a hunter by sight if meat is at least this share of its diet.
const RECOGNISED_MEAT_SHARE: f64 = 0.4;
/// The cost of a step, as a fraction of the basal rate.
const STEP_COST_FRACTION: f64 = 0.3;
/// A pregnancy of this many ticks wastes as much food as it puts into the young.
const BREAK_EVEN_GESTATION_TICKS: f64 = 8.0;
/// The number of fractional bits in [`Body::gestation_waste`].
pub(super) const GESTATION_WASTE_BITS: u32 = 12;
const GESTATION_WASTE_SCALE: f64 = (1 << GESTATION_WASTE_BITS) as f64;

/// How an orgot chooses the direction of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum TurnType {
    /// Alternates between left and right.
    #[default]
    Zigzag,
    /// Always turns in the same direction.
    Looping,
    /// Chooses the direction of each turn at random.
    Random,
}

impl TurnType {
    /// In the order of the gene's values.
    const ALL: [Self; 3] = [Self::Zigzag, Self::Looping, Self::Random];
}

/// The levels of an orgot's food, water or health at which its behaviour changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NeedThresholds<T> {
    /// The capacity.
    pub(crate) max: T,
    /// Below this, the orgot acts on the need.
    pub(crate) action: T,
    /// Below this, the need takes priority over others.
    pub(crate) danger: T,
}

/// The values that an orgot's turn needs from its genome and the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Body {
    /// The food spent per tick.
    pub(crate) upkeep: Energy,
    /// The food spent per step.
    pub(super) step_cost: Energy,
    pub(crate) food: NeedThresholds<Energy>,
    pub(crate) water: NeedThresholds<u16>,
    pub(crate) health: NeedThresholds<u16>,
    /// It can step onto a tile with any of these flags.
    pub(super) passable_flags: u16,
    /// It is damaged on a tile with none of these flags.
    pub(crate) habitat_flags: u16,
    /// The flags of the foods that it grazes.
    pub(crate) grazing_flags: u16,
    /// It can drink from a tile with any of these flags.
    pub(super) drinking_flags: u16,
    /// It cannot reach the plant food on a tile with any of these flags.
    pub(super) unreachable_flags: u16,
    /// Whether it attacks prey.
    pub(super) is_hunter: bool,
    /// Whether the sight of it makes other species wary.
    pub(super) is_recognised_hunter: bool,
    /// Whether it eats more than one kind of food.
    pub(super) has_mixed_diet: bool,
    pub(crate) is_filter_feeder: bool,
    pub(super) turn_type: TurnType,
    /// In ticks.
    pub(super) trail_duration: u8,
    /// It sees a trail that has more than this many ticks left.
    pub(super) trail_detection_threshold: u8,
    /// The number of consecutive moves for which it follows an animal or a trail.
    pub(super) persistence: u8,
    pub(super) roam_probability: Probability16,
    pub(super) turn_probability: Probability16,
    /// The probability that a turn is 120° and not 60°.
    pub(super) sharp_turn_probability: Probability16,
    /// The food that a pregnancy wastes per unit of embryo growth, in fixed point.
    pub(super) gestation_waste: u16,
    pub(super) preference_table: PreferenceTableId,
    pub(crate) script: ScriptId,
    pub(crate) mass: Energy,
    /// The most energy that it takes in one grazing or filtering action.
    pub(super) bite_size: Energy,
    /// By diet: the fraction of a meal that it digests, in 255ths.
    digestion: DietArray<u8>,
    /// The diets, best digested first.
    pub(super) diet_order: DietArray<Diet>,
    pub(super) size: f32,
    /// The size of plant or prey that suits it best, from 0 to 1.
    food_size: f32,
    pub(super) strength: f32,
}

impl AnimalGenome {
    /// The adult body mass, in energy units.
    pub(crate) fn compute_mass(&self) -> f64 {
        let size = self.get_fraction(AnimalGene::Size);
        10.0 + 140.0 * size * size
    }

    /// The energy units spent per tick with no traits. It scales as mass to the ¾ (Kleiber's law).
    pub(super) fn compute_basal_rate_without_traits(&self) -> f64 {
        let root_mass = self.compute_mass().sqrt();
        0.05 + 0.008 * root_mass * root_mass.sqrt()
    }

    /// The mean of the size and weapons genes.
    pub(crate) fn compute_strength(&self) -> f32 {
        (0.5 * (self.get_fraction(AnimalGene::Size) + self.get_fraction(AnimalGene::Weapons)))
            as f32
    }

    /// Whether the orgot breeds without a mate.
    pub(crate) fn is_asexual(&self) -> bool {
        self.is_enabled(AnimalGene::Reproduction)
    }

    /// The age of a placed orgot: its adult age, but at most half its life span.
    pub(crate) fn compute_placement_age(&self) -> u32 {
        self.get_raw(AnimalGene::AdultAge).min(self.get_raw(AnimalGene::LifeSpan) / 2) as u32
    }

    /// The tile flags of which a tile needs one for the orgot to live there.
    pub(crate) fn compute_habitat_flags(&self) -> u16 {
        let can_live_in_water =
            self.is_enabled(AnimalGene::Swim) || self.is_enabled(AnimalGene::Fly);
        let can_live_on_land = [AnimalGene::Walk, AnimalGene::Climb, AnimalGene::Fly]
            .into_iter()
            .any(|gene| self.is_enabled(gene))
            || !can_live_in_water;
        bits_if(can_live_on_land, flag::LAND) | bits_if(can_live_in_water, flag::WATER)
    }

    /// Upkeep as a multiple of the basal rate. The gene table states these costs.
    fn compute_upkeep_factor(&self, is_female: bool) -> f64 {
        let flight_cost =
            (0.1 + self.get_fraction(AnimalGene::Size)) * self.get_number(AnimalGene::Fly);
        // A climber that takes to the air pays only the difference, so that the step can be favoured.
        let climb_or_flight_cost = flight_cost.max(0.25 * self.get_number(AnimalGene::Climb));
        let ornament = self.get_displayed_ornament(is_female);
        let squared = |gene| self.get_fraction(gene) * self.get_fraction(gene);
        1.0 + 0.05 * self.get_number(AnimalGene::Walk)
            + climb_or_flight_cost
            + 0.25 * self.get_number(AnimalGene::Swim)
            + 0.3 * ornament * ornament
            + 0.5 * squared(AnimalGene::Weapons)
            + 0.15 * squared(AnimalGene::Stealth)
            + 0.15 * squared(AnimalGene::Vision)
            + 0.08e-3 * self.get_number(AnimalGene::LifeSpan)
            + 10.0 / self.get_number(AnimalGene::AdultAge)
            + 0.015 * self.get_number(AnimalGene::FoodMax) / self.compute_mass()
            + 0.08e-3 * self.get_number(AnimalGene::WaterMax)
            + 0.05e-2 * self.get_number(AnimalGene::HealthMax)
    }
}

/// Whether the master plan lets a hunter of `strength` attack prey of `prey_strength`.
#[inline]
pub(crate) fn can_attack(strength: f32, prey_strength: f32) -> bool {
    prey_strength <= strength + 0.1
}

/// The food that one step costs. Chloroplasts add to the load.
pub(super) fn compute_step_cost(genome: &AnimalGenome, settings: &PlanetSettings) -> Energy {
    let load_factor = 1.0
        + compute_chloroplast_mass(genome.get_number(AnimalGene::Chloroplasts))
            / compute_chloroplast_mass(STANDARD_CHLOROPLASTS);
    units_to_energy(
        genome.compute_basal_rate_without_traits()
            * STEP_COST_FRACTION
            * load_factor
            * settings.get(PlanetSetting::StepCost),
    )
}

impl Body {
    pub(crate) fn new(
        genome: &AnimalGenome,
        is_female: bool,
        settings: &PlanetSettings,
        preference_table: PreferenceTableId,
    ) -> Self {
        let compute_thresholds = |max: f64, action, danger| {
            let danger = genome.get_fraction(danger);
            (max, max * genome.get_fraction(action).max(danger), max * danger)
        };
        let round_thresholds = |(max, action, danger): (f64, f64, f64)| NeedThresholds {
            max: max as u16,
            action: action.round() as u16,
            danger: danger.round() as u16,
        };
        let (food_max, food_action, food_danger) = compute_thresholds(
            genome.get_number(AnimalGene::FoodMax),
            AnimalGene::FoodAction,
            AnimalGene::FoodDanger,
        );
        let [can_walk, can_climb, can_swim, can_fly] =
            [AnimalGene::Walk, AnimalGene::Climb, AnimalGene::Swim, AnimalGene::Fly]
                .map(|gene| genome.is_enabled(gene));

        let digestion = genome.compute_digestion().map(|efficiency| (255.0 * efficiency) as u8);
        let mut diet_order = Diet::ALL;
        diet_order.sort_by_key(|&diet| std::cmp::Reverse(digestion[diet as usize]));
        let diet_shares = genome.compute_diet_shares();
        let basal_rate = genome.compute_basal_rate_without_traits();
        let blindness = 1.0 - genome.get_fraction(AnimalGene::Vision);
        Self {
            upkeep: units_to_energy(
                basal_rate
                    * genome.compute_upkeep_factor(is_female)
                    * settings.get(PlanetSetting::Upkeep),
            ),
            step_cost: compute_step_cost(genome, settings),
            food: NeedThresholds {
                max: units_to_energy(food_max),
                action: units_to_energy(food_action),
                danger: units_to_energy(food_danger),
            },
            water: round_thresholds(compute_thresholds(
                genome.get_number(AnimalGene::WaterMax),
                AnimalGene::WaterAction,
                AnimalGene::WaterDanger,
            )),
            health: round_thresholds(compute_thresholds(
                genome.get_number(AnimalGene::HealthMax),
                AnimalGene::HealthAction,
                AnimalGene::HealthDanger,
            )),
            passable_flags: bits_if(can_walk || can_fly, flag::LAND)
                | bits_if(can_swim || can_fly, flag::WATER)
                | bits_if(can_climb, flag::TREE),
            habitat_flags: genome.compute_habitat_flags(),
            grazing_flags: Diet::ALL
                .into_iter()
                .fold(0, |flags, diet| flags | bits_if(genome.can_eat(diet), diet.to_tile_flags())),
            drinking_flags: flag::FRESH_WATER | bits_if(can_swim, flag::WATER),
            unreachable_flags: bits_if(!can_climb && !can_fly, flag::TREE),
            is_hunter: genome.can_eat(Diet::Meat),
            is_recognised_hunter: diet_shares[Diet::Meat as usize] >= RECOGNISED_MEAT_SHARE,
            has_mixed_diet: diet_shares.iter().filter(|&&share| share > 0.0).count() > 1,
            is_filter_feeder: genome.can_eat(Diet::Filter),
            script: genome.script(),
            turn_type: TurnType::ALL[genome.get_raw(AnimalGene::TurnType) as usize],
            trail_duration: (MAX_TRAIL_TICKS * (1.0 - genome.get_fraction(AnimalGene::Stealth)))
                .round() as u8,
            trail_detection_threshold: (MAX_TRAIL_TICKS * blindness * blindness).round() as u8,
            persistence: genome.get_raw(AnimalGene::Persistence) as u8,
            roam_probability: Probability16::from_f64(genome.get_fraction(AnimalGene::Roaming)),
            turn_probability: Probability16::from_f64(genome.get_fraction(AnimalGene::Turning)),
            sharp_turn_probability: Probability16::from_f64(
                genome.get_fraction(AnimalGene::TurnAngle),
            ),
            gestation_waste: (GESTATION_WASTE_SCALE * BREAK_EVEN_GESTATION_TICKS
                / genome.get_number(AnimalGene::Gestation)) as u16,
            preference_table,
            mass: units_to_energy(genome.compute_mass()),
            bite_size: units_to_energy(2.0 + 0.27 * genome.compute_mass()),
            digestion,
            diet_order,
            size: genome.get_fraction(AnimalGene::Size) as f32,
            food_size: genome.get_fraction(AnimalGene::FoodSize) as f32,
            strength: genome.compute_strength(),
        }
    }

    /// The fraction of a meal of `diet` that the orgot digests.
    #[inline]
    pub(super) fn get_digestion_efficiency(&self, diet: Diet) -> f64 {
        f64::from(self.digestion[diet as usize]) * (1.0 / 255.0)
    }

    /// The digestion multiplier for a plant or prey of `size`, from 0.2 to 1.
    #[inline]
    pub(super) fn compute_food_size_factor(&self, size: f64) -> f64 {
        let deviation = size - f64::from(self.food_size);
        (1.0 - 7.0 * deviation * deviation).max(0.2)
    }

    /// The mass regrown per tick after a division: a whole body in one gestation period.
    #[inline]
    pub(super) fn compute_regrowth_rate(&self) -> Energy {
        1 + scale_energy(
            self.mass,
            f64::from(self.gestation_waste) / (GESTATION_WASTE_SCALE * BREAK_EVEN_GESTATION_TICKS),
        )
    }

    /// The food level above which a female can become pregnant.
    #[inline]
    pub(super) fn compute_breeding_threshold(&self) -> Energy {
        scale_energy(self.food.max, 0.6)
    }

    /// The mass in whole energy units, for crowding.
    #[inline]
    pub(super) fn compute_biomass_units(&self) -> u8 {
        (self.mass as u32 / ENERGY_UNIT as u32) as u8
    }
}
