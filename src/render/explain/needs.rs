//! Describes why an orgot's hunger or thirst was not satisfied in a tick.

use super::ExplanationBuilder;
use crate::base::grid::{HERE, Side};
use crate::base::sorting::SortByIntegerKey;
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::master_plan::BehaviourRule;
use crate::planet::orgots::trace::{DecisionTrace, FoodObstacle};
use crate::planet::tiles::flag;

/// A short label for a neighbouring tile. A bare plant is too common to need one.
pub(crate) fn label_obstacle(obstacle: FoodObstacle) -> Option<&'static str> {
    Some(match obstacle {
        FoodObstacle::TooHurtToAttack => "too risky",
        FoodObstacle::PreyTooStrong => "too strong",
        FoodObstacle::PreyInTree => "up a tree",
        FoodObstacle::PreyOutsideHabitat => "out of reach",
        FoodObstacle::PlantTooTall => "too tall",
        FoodObstacle::PlanktonTooThin => "thin plankton",
        FoodObstacle::PlantBare => return None,
    })
}

impl ExplanationBuilder<'_> {
    fn describe_obstacle(&self, obstacle: FoodObstacle, side: Side) -> String {
        let (perception, index) = (&self.trace.perception, usize::from(side));
        match obstacle {
            FoodObstacle::TooHurtToAttack => {
                format!("it is too badly hurt to attack {}", self.describe_neighbour(side))
            }
            FoodObstacle::PreyTooStrong => {
                format!("{} is too strong to attack", self.describe_neighbour(side))
            }
            FoodObstacle::PreyInTree => {
                format!("it cannot climb to {}", self.describe_neighbour(side))
            }
            FoodObstacle::PreyOutsideHabitat => {
                let ground =
                    if perception.flags[index] & flag::WATER != 0 { "in water" } else { "on land" };
                format!("it cannot reach {} {ground}", self.describe_neighbour(side))
            }
            FoodObstacle::PlantTooTall => {
                format!("it cannot climb the {}", self.get_species_name(perception.plants[index]))
            }
            FoodObstacle::PlanktonTooThin => {
                "the plankton is too thin to be worth straining".into()
            }
            FoodObstacle::PlantBare => {
                let diets = Diet::ALL.into_iter();
                let parts = diets.filter(|diet| {
                    diet.to_tile_flags() & self.trace.body.grazing_flags & flag::PLANT_FOOD != 0
                });
                let parts: Vec<_> = parts.map(Diet::name).collect();
                format!(
                    "the {} has no {} to offer",
                    self.get_species_name(perception.plants[index]),
                    parts.join(" or ")
                )
            }
        }
    }

    /// Why the orgot eats none of the adjacent food: one clause for each kind of obstacle.
    fn describe_food_obstacles(&self) -> Option<String> {
        let obstacles = self.trace.perception.food_obstacles.into_iter().zip(0..=HERE);
        let mut obstacles: Vec<_> =
            obstacles.filter_map(|(obstacle, side)| Some((obstacle?, side))).collect();
        obstacles.sort_ascending_by(|&(obstacle, _)| obstacle as i64);
        obstacles.dedup_by_key(|&mut (obstacle, _)| obstacle);
        let clauses: Vec<_> = obstacles
            .into_iter()
            .map(|(obstacle, side)| self.describe_obstacle(obstacle, side))
            .collect();
        (!clauses.is_empty()).then(|| clauses.join(", and "))
    }

    /// One sentence for each need that is not satisfied in this tick.
    pub(super) fn describe_unmet_needs(&self) -> String {
        let DecisionTrace { is_hungry, is_thirsty, deferred_rule, perception, .. } = self.trace;
        let hunger = is_hungry.then(|| match self.describe_food_obstacles() {
            _ if *deferred_rule == Some(BehaviourRule::Eat) => {
                "It is too parched to stop and eat.".into()
            }
            Some(obstacles) => format!("It is hungry, but {obstacles}."),
            None => "It is hungry with no food in reach.".into(),
        });
        let thirst = is_thirsty.then(|| match deferred_rule {
            Some(BehaviourRule::Drink) => "It is too near starving to stop and drink.",
            _ if perception.flags.iter().any(|flags| flags & flag::WATER != 0) => {
                "It is thirsty, but the water in reach is not fresh."
            }
            _ => "It is thirsty with no water in reach.",
        });
        hunger.as_deref().into_iter().chain(thirst).collect::<Vec<_>>().join(" ")
    }
}
