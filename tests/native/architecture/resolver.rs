//! Resolves paths through modules, imports and type aliases.

use super::index::{CrateIndex, Segments, TypeDefinition};

/// Rewrites a path that starts with `crate`, `self` or `super` to start below the crate root.
/// Returns `None` for any other path: it names an external crate or something already in scope.
pub fn to_absolute_path(module: &[String], segments: &[String]) -> Option<Segments> {
    let is_keyword = |segment: &&String| matches!(segment.as_str(), "crate" | "self" | "super");
    let keyword_count = segments.iter().take_while(is_keyword).count();
    let (keywords, names) = segments.split_at(keyword_count);
    let mut path = module.to_vec();
    for keyword in keywords {
        match keyword.as_str() {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            _ => {}
        }
    }
    (keyword_count > 0).then(|| [&path, names].concat())
}

/// Finds the struct, enum, union or trait that `segments` names in `module`.
pub fn resolve_type<'a>(
    index: &'a CrateIndex,
    module: &[String],
    segments: &[String],
) -> Option<&'a TypeDefinition> {
    match resolve_path(index, module, segments, &[])? {
        Resolution::Type(definition) => Some(definition),
        Resolution::Module(_) => None,
    }
}

enum Resolution<'a> {
    Module(Segments),
    Type(&'a TypeDefinition),
}

fn resolve_path<'a>(
    index: &'a CrateIndex,
    module: &[String],
    segments: &[String],
    open_imports: &[usize],
) -> Option<Resolution<'a>> {
    let (start, names) = match to_absolute_path(module, segments) {
        Some(path) => (Vec::new(), path),
        None => (module.to_vec(), segments.to_vec()),
    };
    names.iter().try_fold(Resolution::Module(start), |scope, name| match scope {
        Resolution::Module(scope) => resolve_name(index, &scope, name, open_imports),
        Resolution::Type(_) => None,
    })
}

/// `open_imports` indexes the imports that are being followed. Globs can form cycles, so those are
/// not followed again.
fn resolve_name<'a>(
    index: &'a CrateIndex,
    module: &[String],
    name: &str,
    open_imports: &[usize],
) -> Option<Resolution<'a>> {
    let append_name = |path: &[String]| [path, &[name.to_owned()]].concat();
    if index.modules.contains(&append_name(module)) {
        return Some(Resolution::Module(append_name(module)));
    }
    let definition =
        index.types.iter().find(|item| item.name == name && item.site.module == module);
    if let Some(definition) = definition {
        return match &definition.alias_target {
            Some(target) => resolve_path(index, module, target, open_imports),
            None => Some(Resolution::Type(definition)),
        };
    }
    let follow_import = |import_index: usize, path: &[String]| {
        resolve_path(index, module, path, &[open_imports, &[import_index]].concat())
    };
    let imports = index.imports.iter().enumerate().filter(|(import_index, import)| {
        import.module == module && !open_imports.contains(import_index)
    });
    if let Some((import_index, import)) = imports.clone().find(|(_, import)| import.name == name) {
        return follow_import(import_index, &import.target);
    }
    imports.filter(|(_, import)| import.name == "*").find_map(|(import_index, glob)| {
        follow_import(import_index, &append_name(&glob.target[..glob.target.len() - 1]))
    })
}
