//! Decides from an inspector report whether each phrase of an explanation is true.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::base::parameters::ParameterValues;

/// A decision as the page receives it, and the genes of each species.
pub(super) struct Evidence<'a> {
    pub(super) decision: &'a Value,
    pub(super) own_genes: &'a ParameterValues,
    pub(super) genes_by_species: &'a BTreeMap<String, ParameterValues>,
}

fn has_meaning(neighbour: &Value, meaning: &str) -> bool {
    neighbour["meanings"].as_array().unwrap().contains(&json!(meaning))
}

fn get_strength(genes: &ParameterValues) -> f64 {
    (genes["size"].as_f64().unwrap() + genes["weapons"].as_f64().unwrap()) / 2.0
}

fn can_reach_trees(genes: &ParameterValues) -> bool {
    genes["climb"] == true || genes["fly"] == true
}

impl Evidence<'_> {
    pub(super) fn is_below(&self, need: &str, threshold: &str) -> bool {
        let gauge = &self.decision["needs"][need];
        gauge["value"].as_f64().unwrap() < gauge[threshold].as_f64().unwrap()
    }

    fn get_neighbours(&self) -> impl Iterator<Item = &Value> {
        self.decision["neighbours"].as_array().unwrap().iter()
    }

    fn has_neighbour_with(&self, meaning: &str) -> bool {
        self.get_neighbours().any(|neighbour| has_meaning(neighbour, meaning))
    }

    fn has_free_tile(&self) -> bool {
        self.get_neighbours().take(6).any(|neighbour| !has_meaning(neighbour, "blocked"))
    }

    fn can_digest(&self, diet: &str) -> bool {
        self.own_genes[diet].as_f64().unwrap() >= 0.2
    }

    fn has_tree(&self, neighbour: &Value) -> bool {
        neighbour["plant"]
            .as_str()
            .is_some_and(|name| self.genes_by_species[name]["form"] == "tree")
    }

    /// Whether `text` has `pattern`, with `{}` naming a neighbour whose tile and genes pass `test`.
    fn mentions_orgot(
        &self,
        text: &str,
        pattern: &str,
        test: impl Fn(&Value, &ParameterValues) -> bool,
    ) -> bool {
        self.get_neighbours().any(|neighbour| {
            neighbour["orgot"].as_str().is_some_and(|name| {
                let phrase = format!("the {name} to the {}", neighbour["side"].as_str().unwrap());
                text.contains(&pattern.replace("{}", &phrase))
                    && test(neighbour, &self.genes_by_species[name])
            })
        })
    }

    fn mentions_plant(&self, text: &str, pattern: &str, test: impl Fn(&Value) -> bool) -> bool {
        self.get_neighbours().any(|neighbour| {
            let name = neighbour["plant"].as_str();
            name.is_some_and(|name| text.contains(&pattern.replace("{}", name))) && test(neighbour)
        })
    }

    /// Each phrase that the inspector can say, and whether the evidence supports it.
    #[rustfmt::skip]
    pub(super) fn evaluate_claims(&self, text: &str, species: &str) -> Vec<(&'static str, bool)> {
        let (hungry, starving) = (self.is_below("food", "action"), self.is_below("food", "danger"));
        let (thirsty, parched) = (self.is_below("water", "action"), self.is_below("water", "danger"));
        let (hurt, badly_hurt) = (self.is_below("health", "action"), self.is_below("health", "danger"));
        let is_too_strong = |genes: &ParameterValues| get_strength(genes) > get_strength(self.own_genes) + 0.099;
        let is_chosen = |tile: &Value, meaning| tile["chosen"] == true && has_meaning(tile, meaning);
        let has_chosen = |meaning| self.get_neighbours().any(|tile| is_chosen(tile, meaning));
        let has_water = self.get_neighbours().any(|tile| tile["ground"] == "water");
        let has_other_species = self.get_neighbours().any(|tile| tile["orgot"].as_str().is_some_and(|name| name != species));
        let has_plant = self.get_neighbours().any(|tile| tile["plant"].is_string());
        let eats_plants = ["leaves", "nectar", "fruit", "seeds"].iter().any(|diet| self.can_digest(diet));
        let has_own_diet = self.can_digest("meat") && has_other_species || eats_plants && has_plant || self.can_digest("filter") && has_water;
        let (climbs, swims) = (can_reach_trees(self.own_genes), self.own_genes["swim"] == true);
        let side = self.get_neighbours().find(|tile| tile["chosen"] == true).and_then(|tile| tile["side"].as_str());
        let mentions_chosen_side = side.is_some_and(|side| text.contains(&format!(" {side}.")));
        vec![
            ("It is hungry", hungry),
            ("It is thirsty", thirsty),
            ("needs nothing", !hungry && !thirsty && !hurt),
            ("neither hungry nor thirsty", !hungry && !thirsty),
            ("too hurt to roam", hurt),
            ("too near starving", starving && thirsty && self.has_neighbour_with("drink")),
            ("too parched", parched && hungry && self.has_neighbour_with("food")),
            ("Searching for food", hungry),
            ("Searching for water", thirsty),
            ("no food in reach", !self.has_neighbour_with("food") && !has_own_diet),
            ("It is hungry, but", !self.has_neighbour_with("food")),
            ("no water in reach", !self.has_neighbour_with("drink") && !has_water),
            ("is not fresh", !self.has_neighbour_with("drink") && has_water),
            ("water within reach", self.has_neighbour_with("drink")),
            ("food that it can reach", has_chosen("food")),
            ("Attacking", (!badly_hurt || starving)
                && self.mentions_orgot(text, "Attacking {}.", |tile, genes| is_chosen(tile, "food") && !is_too_strong(genes))),
            ("too badly hurt", badly_hurt && !starving
                && self.mentions_orgot(text, "hurt to attack {}", |_, genes| !is_too_strong(genes))),
            ("too strong", self.mentions_orgot(text, "{} is too strong", |_, genes| is_too_strong(genes))),
            ("cannot climb to", !climbs
                && self.mentions_orgot(text, "climb to {}", |tile, genes| self.has_tree(tile) && can_reach_trees(genes))),
            ("cannot reach", self.mentions_orgot(text, "reach {} ", |tile, _| (tile["ground"] == "water") != swims)),
            ("cannot climb the", !climbs && self.mentions_plant(text, "climb the {}", |tile| self.has_tree(tile))),
            ("to offer", eats_plants && self.mentions_plant(text, "the {} has no", |_| true)),
            ("plankton is too thin", self.can_digest("filter") && has_water),
            ("Mating", self.mentions_orgot(text, "Mating with {}.", |tile, _| is_chosen(tile, "mate"))),
            ("Fleeing", self.has_free_tile()),
            ("No slot tells it", self.mentions_orgot(text, "flee from {}.", |_, genes| genes["meat"].as_f64() >= Some(0.2))),
            ("no free tile", !self.has_free_tile()),
            ("no tile that it can step to", !self.has_free_tile()),
            ("only free tile", self.get_neighbours().take(6).filter(|tile| !has_meaning(tile, "blocked")).count() == 1),
            ("Moving away", side.is_some()),
            ("Turning away", side.is_some()),
            ("keeps going", mentions_chosen_side),
            ("so it turns", mentions_chosen_side && self.has_neighbour_with("blocked")),
        ]
    }
}
