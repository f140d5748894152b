//! The views of life spans and of the ages of the living.

use super::context::palette;
use super::turnover::NO_DEATHS_MESSAGE;
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::bars::{BarChart, BarSeries, Bins};
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::colour::{Colour, get_category_colour};
use crate::base::format::format_number;
use crate::base::table::{Table, push_row};
use crate::planet::census::ages::AgeHistogram;
use crate::planet::species::TrophicLevel;

/// The values of the `sex` column, at the three indices below.
const SEX_NAMES: [&str; 3] = ["female", "male", "none"];
const FEMALE: usize = 0;
const MALE: usize = 1;
const SEXLESS: usize = 2;

/// One layer of a stacked histogram of ages.
struct AgeSeries {
    name: String,
    colour: Colour,
    ages: AgeHistogram,
}

/// Stacks the non-empty `layers`, on the widest of their bins. `titles` are for the x and y axes.
fn build_age_histogram(titles: [&str; 2], mut layers: Vec<AgeSeries>) -> ChartBody {
    let doublings = layers.iter().map(|layer| layer.ages.doublings).max().unwrap_or(0);
    layers.retain(|layer| layer.ages.sample_count() > 0);
    for layer in &mut layers {
        layer.ages = layer.ages.with_doublings(doublings);
    }
    let Some(count) = layers.iter().map(|layer| layer.ages.used_bin_count()).max() else {
        return ChartBody::Empty;
    };
    let bins = Bins::Uniform { from: 0.0, width: layers[0].ages.bin_width().into(), count };
    let series = layers.into_iter().map(|AgeSeries { name, colour, ages }| BarSeries {
        name,
        colour,
        counts: ages.counts[..count].into(),
    });
    ChartBody::Bars(BarChart::new(titles, bins, series.collect()))
}

impl<'a> QueryContext<'a> {
    pub(super) fn build_life_spans_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["species", "age", "under", "deaths", "surviving"]);
        let ((stats, first_tick), mut layers) = (self.get_period_stats(), Vec::new());
        for (id, species) in self.iter_species() {
            let ages = stats.species_totals[id.index()].life_spans;
            let mut survivor_count = ages.sample_count();
            for (bin, &deaths) in (0..).zip(&ages.counts[..ages.used_bin_count()]) {
                push_row!(
                    table,
                    &*species.name,
                    bin * ages.bin_width(),
                    (bin + 1) * ages.bin_width(),
                    deaths,
                    survivor_count as f64 / ages.sample_count() as f64
                );
                survivor_count -= deaths;
            }
            layers.push(AgeSeries { name: species.name.clone(), colour: species.colour, ages });
        }
        let sum = |get_value: fn(&AgeHistogram) -> u64| {
            layers.iter().map(|layer| get_value(&layer.ages) as f64).sum::<f64>()
        };
        let mean =
            format_number(sum(|ages| ages.age_sum) / sum(AgeHistogram::sample_count).max(1.0));
        let caption = format!(
            "How old each was when it died; the mean is {mean} ticks. {}",
            self.format_period(first_tick.max(self.census.complete_since_tick))
        );
        (
            table,
            Figure::new(
                self.format_group_title("Life spans"),
                caption,
                build_age_histogram(["Age at death (ticks)", "Deaths"], layers),
                NO_DEATHS_MESSAGE,
            ),
        )
    }

    /// The ages of the living, by species index and then by sex.
    fn count_living_by_age(&self) -> Vec<[AgeHistogram; SEX_NAMES.len()]> {
        let (planet, orgots) = (self.planet, self.planet.orgots());
        let mut histograms = vec![[AgeHistogram::default(); SEX_NAMES.len()]; self.lineages.len()];
        for (orgot_index, state) in orgots.states.iter().enumerate() {
            let sex = if orgots.genomes[orgot_index].is_asexual() {
                SEXLESS
            } else if orgots.histories[orgot_index].is_female {
                FEMALE
            } else {
                MALE
            };
            histograms[state.species.index()][sex].add_age(planet.compute_orgot_age(orgot_index));
        }
        if self.iter_species().any(|(_, species)| species.level == TrophicLevel::Plant) {
            for plant in planet.plants().iter().filter(|plant| plant.is_growing()) {
                let age = planet.tick().wrapping_sub(plant.birth_tick);
                histograms[plant.species.index()][SEXLESS].add_age(age);
            }
        }
        histograms
    }

    /// The chart is stacked by sex if one species is selected, and otherwise by species.
    pub(super) fn build_ages_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "species", "sex", "age", "under", "count"]);
        let histograms = self.count_living_by_age();
        let is_single_species = self.iter_species().count() == 1;
        let mut layers = Vec::new();
        for (id, species) in self.iter_species() {
            let by_sex = histograms[id.index()];
            let doublings = by_sex.iter().map(|ages| ages.doublings).max().unwrap_or(0);
            let mut combined = AgeHistogram::default().with_doublings(doublings);
            for (sex, ages) in by_sex.into_iter().enumerate() {
                let ages = ages.with_doublings(doublings);
                for (bin, &count) in (0..).zip(&ages.counts[..ages.used_bin_count()]) {
                    let [age, under] = [bin, bin + 1].map(|edge| edge * ages.bin_width());
                    let (tick, name) = (self.planet.tick(), &*species.name);
                    push_row!(table, tick, name, SEX_NAMES[sex], age, under, count);
                    combined.counts[bin as usize] += count;
                }
                if is_single_species {
                    let (name, colour) = match sex {
                        FEMALE => ("Females", get_category_colour(palette::AMBER)),
                        MALE => ("Males", get_category_colour(palette::BLUE)),
                        _ => (&*species.name, species.colour),
                    };
                    layers.push(AgeSeries { name: name.into(), colour, ages });
                }
            }
            if !is_single_species {
                layers.push(AgeSeries {
                    name: species.name.clone(),
                    colour: species.colour,
                    ages: combined,
                });
            }
        }
        let figure = Figure::new(
            self.format_group_title("Ages now"),
            "The ages of the living (age structure). A growing population has many young.",
            build_age_histogram(["Age (ticks)", "Individuals"], layers),
            "None is alive. Pick another species.",
        );
        (table, figure)
    }
}
