//! A species' diagnostics: its food, its predators, its causes of death, and a remedy for a
//! decline.

use super::Fact;
use crate::base::format::{format_percent, format_thousands};
use crate::base::sorting::SortByIntegerKey;
use crate::planet::census::cumulative_stats::FoodWebLink;
use crate::planet::events::{DeathCause, FoodSource};
use crate::planet::genes::AnimalGenome;
use crate::planet::species::{SpeciesId, TrophicLevel};
use crate::session::world::World;

/// Fewer deaths than this are too small a sample for advice.
const MIN_DEATHS_FOR_ADVICE: u64 = 10;

/// Formats the three largest `parts` of at least 2% of the total, as in "eaten 60%, starvation
/// 31%".
fn format_largest_parts(mut parts: Vec<(String, i64)>) -> Option<String> {
    let total: i64 = parts.iter().map(|(_, amount)| amount).sum();
    parts.retain(|&(_, amount)| amount > 0 && amount >= total / 50);
    parts.sort_descending_by(|&(_, amount)| amount);
    let labels = parts
        .iter()
        .take(3)
        .map(|(name, amount)| format!("{name} {}", format_percent(*amount as f64 / total as f64)));
    Some(labels.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}

/// The births, deaths, foods and predators of species `id` over the whole run.
pub(super) fn list_turnover_and_food_web_facts(world: &World, id: SpeciesId) -> Vec<Fact> {
    let (lineages, turnover) =
        (world.planet().lineages(), world.census().get_species_totals(id).turnover);
    let links = || world.census().stats.food_web_links.iter();
    let to_food_part = |link: &FoodWebLink| match link.food {
        FoodSource::Species(id) => (lineages[id].name.clone(), link.assimilated_energy),
        FoodSource::NonSpecies(staple) => (staple.label().into(), link.assimilated_energy),
    };
    let predator_links = links().filter(|link| link.food == FoodSource::Species(id));
    let causes = DeathCause::ALL.into_iter().zip(turnover.deaths);
    let facts = [
        ("Born so far", Some(format_thousands(turnover.births))),
        ("Died so far", Some(format_thousands(turnover.deaths.iter().sum::<u64>()))),
        (
            "Usual end",
            format_largest_parts(
                causes
                    .map(|(cause, amount)| (cause.label().to_lowercase(), amount as i64))
                    .collect(),
            ),
        ),
        (
            "Lives on",
            format_largest_parts(
                links().filter(|link| link.eater == id).map(to_food_part).collect(),
            ),
        ),
        (
            "Eaten by",
            format_largest_parts(
                predator_links
                    .map(|link| (lineages[link.eater].name.clone(), link.consumed_energy))
                    .collect(),
            ),
        ),
    ];
    facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// Suggests a design change for an animal that is at half of its peak population or less, and has
/// recently had more deaths than births.
pub(super) fn suggest_remedy(world: &World, id: SpeciesId, genes: &[i16]) -> Option<String> {
    let census = world.census();
    let totals = census.get_species_totals(id);
    let has_declined =
        2 * u64::from(totals.population) <= u64::from(census.find_peak_population(id));
    if !has_declined || world.planet().lineages()[id].level == TrophicLevel::Plant {
        return None;
    }
    let [older_snapshot, _] = &census.stats_snapshots;
    let earlier = older_snapshot.species_totals.get(id.index()).filter(|_| totals.population > 0);
    let turnover = earlier.map_or(totals.turnover, |earlier_totals| {
        totals.turnover.subtract_earlier(earlier_totals.turnover)
    });
    let deaths: u64 = turnover.deaths.iter().sum();
    if deaths < MIN_DEATHS_FOR_ADVICE || deaths <= turnover.births {
        return None;
    }
    let (cause, _) =
        DeathCause::ALL.into_iter().zip(turnover.deaths).max_by_key(|&(_, count)| count)?;
    let remedy = match cause {
        DeathCause::Wounds => "Prey fights back when an attack fails. Try more Health or Weapons.",
        DeathCause::Starvation => {
            "It burns more than it finds. Try a cheaper body, one diet, a Best temperature that suits its home, or a Food size nearer its food's."
        }
        DeathCause::Thirst => {
            "It finds too little drink. Try a larger Water store, or a home by fresh water."
        }
        DeathCause::Eaten => {
            "Hunters take too many. Try an Avoid slot for them, or a coat that matches the ground."
        }
        DeathCause::OldAge => {
            "It lives out its life with few young. Try a lower Adult age or a shorter Pregnancy."
        }
        _ => return None,
    };
    let mate_advice = match AnimalGenome::from_values(genes).is_asexual() {
        true => "",
        false => " A rare species also meets few mates: release more, or make it asexual.",
    };
    Some(format!("Too few are born to replace the dead. {remedy}{mate_advice}"))
}
