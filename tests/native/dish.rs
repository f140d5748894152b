//! The dish's gene files, scenarios and exports.

use crate::fixtures::{create_dish, create_small_world, create_world, export_all_dish_tables};
use orgot::deserialize_json_value;
use orgot::{CellGenes, CensusQuery, Dish, DishQuery, DishView, World, render_svg};
use serde_json::{Value, json};

#[test]
fn an_invalid_gene_file_is_rejected_with_the_field_and_changes_nothing() {
    let mut dish = create_dish(json!({"width": 16, "height": 16})).unwrap();
    let receptor = |fields: Value| json!({"receptors": [{"action": "copy"}, fields]});
    for (genes, expected_message) in [
        (receptor(json!({"action": "fly"})), "receptors[1]: action must be one of"),
        (
            receptor(json!({"action": "copy", "threshold": 101})),
            "receptors[1]: threshold must be a whole number from 0 to 100, not 101",
        ),
        (receptor(json!({"action": "copy", "weight": 0})), "receptors[1]: weight must not be 0"),
        (receptor(json!({"action": "copy", "modes": [16]})), "receptors[1]: modes must be"),
        (
            receptor(json!({"action": "copy", "sensr": "age"})),
            "receptors[1]: unknown field \"sensr\"",
        ),
        (receptor(json!({})), "receptors[1]: action is missing"),
        (
            json!({"receptors": vec![json!({"action": "copy"}); 33]}),
            "receptors has 33, and a cell has room for 32",
        ),
        (
            json!({"receptors": [], "primary": "B"}),
            "primary, secondary_1, secondary_2 must be three different chemicals",
        ),
        (json!({"receptors": [], "stability": 5}), "stability must add up to 10, not 13"),
        (
            json!({"receptors": [], "mutation_rate": 0}),
            "mutation_rate must be a whole number from 1 to 100",
        ),
        (json!({"receptors": [], "format": 2}), "from a newer Orgot"),
        (json!({"receptors": [], "name": ""}), "a name must be one line"),
    ] {
        let hash_before = dish.hash();
        let paint = deserialize_json_value(
            json!({"paint": {"brush": "cells", "path": [[3, 3]], "genes": genes}}),
        )
        .unwrap();
        let errors = [
            CellGenes::from_json(&genes.to_string()).unwrap_err(),
            dish.command(paint).unwrap_err(),
            create_dish(json!({"genomes": [genes]})).err().unwrap(),
        ];
        assert!(
            errors.iter().all(|error| error.to_string().contains(expected_message))
                && dish.hash() == hash_before,
            "{errors:?}"
        );
    }
    assert!(
        create_dish(json!({"width": 1025}))
            .err()
            .unwrap()
            .to_string()
            .contains("limit of 1024×1024")
    );
}

#[test]
fn an_empty_or_dead_dish_has_finite_views_and_escapes_strain_names() {
    let genes = json!({"name": "=<img src=x>", "receptors": [{"action": "die"}]});
    for settings in [json!({"founders": 0}), json!({})] {
        let mut dish =
            create_dish(json!({"width": 8, "height": 8, "settings": settings, "genomes": [genes]}))
                .unwrap();
        dish.step(20).unwrap();
        let svgs = DishView::ALL
            .map(|view| render_svg(&DishQuery::from(view).build_chart(&dish).unwrap()).unwrap());
        assert!(
            export_all_dish_tables(&dish)
                .iter()
                .all(|csv| !csv.contains("NaN") && !csv.contains(",="))
        );
        assert!(svgs.iter().all(|svg| !svg.contains("NaN") && !svg.contains("<img")));
        assert!(dish.summary(0.0).cells == 0 && dish.genome(None).is_err());
    }
}

#[test]
fn a_world_and_a_dish_reject_each_others_files_and_name_the_kind() {
    let dish = create_dish(json!({"width": 8, "height": 8})).unwrap();
    assert!(
        World::load(&dish.save().unwrap()).err().unwrap().to_string().contains("save of a dish")
    );
    assert!(
        Dish::load(&create_small_world(1).save().unwrap())
            .err()
            .unwrap()
            .to_string()
            .contains("save of a world")
    );
    assert!(
        create_world(json!(dish.scenario())).err().unwrap().to_string().contains("for the dish")
    );
}

#[test]
fn a_scheduled_edit_that_conflicts_with_other_genes_is_skipped_at_its_turn() {
    let create_with_edit = |changes| {
        let edit = json!({"edit_genome": {"target": {"strain": "Colony"}, "changes": changes}});
        let commands = json!([{"tick": 2, "do": edit}]);
        create_dish(json!({"width": 8, "height": 8, "genomes": ["Colony"], "commands": commands}))
    };
    let mut dish = create_with_edit(json!({"primary": "B"})).unwrap();
    dish.step(2).unwrap();
    assert_eq!(
        dish.summary(0.0).skipped_commands,
        ["turn 2: primary, secondary_1, secondary_2 must be three different chemicals"]
    );
    assert!(
        create_with_edit(json!({"primary": "Z"}))
            .is_err_and(|error| error.to_string().contains("commands[0]"))
    );
}
