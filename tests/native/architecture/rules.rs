//! The architecture's rules. Each function returns one message for each violation.

use std::collections::BTreeMap;

use super::index::{CrateIndex, PathUse};
use super::resolver::{resolve_type, to_absolute_path};

/// The top-level modules, from the top layer down. A module may refer only to later rows.
const LAYERS: [&[&str]; 7] = [
    &["web", "bin", "tests"],
    &["render"],
    &["analysis"],
    &["session"],
    &["planet", "dish"],
    &["script", "microbes"],
    &["base"],
];

fn find_layer_index(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

pub fn find_unlayered_modules(index: &CrateIndex) -> Vec<String> {
    let check_module = |module: &Vec<String>| match module.as_slice() {
        [name] if find_layer_index(name).is_none() => Some(format!("`{name}` is not in LAYERS")),
        _ => None,
    };
    index.modules.iter().filter_map(check_module).collect()
}

/// Also rejects paths to the crate root's items, since a re-export there hides the layer.
pub fn find_paths_against_layers(index: &CrateIndex) -> Vec<String> {
    let check_path = |PathUse { site, segments }: &PathUse| {
        // The crate root re-exports from every layer.
        let source = site.module.first()?;
        let absolute_path = to_absolute_path(&site.module, segments)?;
        let target = absolute_path.first().map_or("", String::as_str);
        let problem = match (find_layer_index(source), find_layer_index(target)) {
            _ if source == target => return None,
            (Some(source_layer), Some(target_layer)) if source_layer < target_layer => return None,
            (_, Some(_)) => format!("`{source}` must not depend on `{target}`"),
            (_, None) => "the path must start with a layer's module".into(),
        };
        Some(format!("{}: `{}`: {problem}", site.location, segments.join("::")))
    };
    index.paths.iter().filter_map(check_path).collect()
}

/// An `impl` of a type alias counts as an `impl` of the aliased type.
pub fn find_foreign_inherent_impls(index: &CrateIndex) -> Vec<String> {
    let check_impl = |PathUse { site, segments }: &PathUse| {
        let problem = match resolve_type(index, &site.module, segments) {
            Some(definition) if definition.site.module.first() == site.module.first() => {
                return None;
            }
            Some(definition) => {
                format!(
                    "`{}` is defined in `{}`",
                    definition.name,
                    definition.site.module.join("::")
                )
            }
            None => "the type's definition was not found".into(),
        };
        Some(format!("{}: `impl {}`: {problem}", site.location, segments.join("::")))
    };
    index.inherent_impls.iter().filter_map(check_impl).collect()
}

pub fn find_exposed_planet_fields(index: &CrateIndex) -> Vec<String> {
    let Some(planet) = index.types.iter().find(|definition| definition.name == "Planet") else {
        return vec!["`Planet` was not found".into()];
    };
    let describe = |field| format!("{}: `Planet::{field}` is not private", planet.site.location);
    planet.exposed_fields.iter().map(describe).collect()
}

/// Ignores test code, and a name that one module defines once for each `cfg` branch.
pub fn find_duplicate_type_names(index: &CrateIndex) -> Vec<String> {
    let mut locations_by_name = BTreeMap::<_, BTreeMap<_, _>>::new();
    for definition in index.types.iter().filter(|definition| !definition.site.is_test_code) {
        let locations = locations_by_name.entry(&definition.name).or_default();
        locations.insert(&definition.site.module, definition.site.location.as_str());
    }
    locations_by_name
        .into_iter()
        .filter(|(_, locations)| locations.len() > 1)
        .map(|(name, locations)| {
            format!("`{name}` is defined at {}", Vec::from_iter(locations.into_values()).join(", "))
        })
        .collect()
}
