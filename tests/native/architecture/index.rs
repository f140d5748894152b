//! Parses a crate into the lists of modules, paths, types and impls that the rules check.

use proc_macro2::Span;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Type, TypeParamBound, UseTree, Visibility};

use super::macros::{self, MacroEffects};

/// The segments of a path. As a module's path it starts below the crate root, which is empty.
pub type Segments = Vec<String>;

/// Where something is written.
#[derive(Clone)]
pub struct Site {
    pub module: Segments,
    /// `src/file.rs:line`.
    pub location: String,
    /// Whether an enclosing module has `#[cfg(test)]`.
    pub is_test_code: bool,
}

/// A path as it is written at `site`. The last segment of a glob is `*`.
pub struct PathUse {
    pub site: Site,
    pub segments: Segments,
}

/// A name that a `use` item adds to `module`. A glob has the name `*`.
pub struct Import {
    pub module: Segments,
    pub name: String,
    pub target: Segments,
}

/// A struct, enum, union, trait or type alias.
pub struct TypeDefinition {
    pub site: Site,
    pub name: String,
    /// For an alias of a named type, that type's path.
    pub alias_target: Option<Segments>,
    /// For a struct, the fields that have a visibility modifier.
    pub exposed_fields: Vec<String>,
}

/// Everything that the rules need to know about a crate. All `cfg` branches are included.
#[derive(Default)]
pub struct CrateIndex {
    pub modules: Vec<Segments>,
    pub paths: Vec<PathUse>,
    pub imports: Vec<Import>,
    pub types: Vec<TypeDefinition>,
    /// The self type of each inherent `impl`.
    pub inherent_impls: Vec<PathUse>,
}

/// Returns the text of a file, given its path relative to `src`.
type FileReader<'a> = &'a dyn Fn(&str) -> Option<String>;

impl CrateIndex {
    /// Parses `lib.rs` and every module that it declares, directly or not.
    pub fn build(read_file: FileReader) -> Self {
        let mut indexer = Indexer {
            read_file,
            index: Self::default(),
            file: String::new(),
            module: Vec::new(),
            is_test_code: false,
            macro_definitions: Vec::new(),
            macro_calls: Vec::new(),
        };
        indexer.index_file(&["lib.rs".into()]);
        indexer.apply_macro_calls();
        indexer.index
    }
}

/// A macro call in item position.
struct MacroCall {
    site: Site,
    macro_name: String,
    /// The first argument that is spelled like a type.
    type_argument: String,
}

struct Indexer<'a> {
    read_file: FileReader<'a>,
    index: CrateIndex,
    file: String,
    module: Segments,
    is_test_code: bool,
    macro_definitions: Vec<(String, MacroEffects)>,
    macro_calls: Vec<MacroCall>,
}

impl Indexer<'_> {
    /// Indexes the first of `candidate_paths` that exists, as the current module.
    fn index_file(&mut self, candidate_paths: &[String]) {
        let (path, text) = candidate_paths
            .iter()
            .find_map(|path| Some((path, (self.read_file)(path)?)))
            .unwrap_or_else(|| panic!("none of {candidate_paths:?} exists"));
        let file = syn::parse_file(&text).unwrap_or_else(|error| panic!("src/{path}: {error}"));
        let outer_file = std::mem::replace(&mut self.file, path.clone());
        self.visit_file(&file);
        self.file = outer_file;
    }

    fn create_site(&self, span: Span) -> Site {
        Site {
            module: self.module.clone(),
            location: format!("src/{}:{}", self.file, span.start().line),
            is_test_code: self.is_test_code,
        }
    }

    fn add_path(&mut self, span: Span, segments: Segments) {
        self.index.paths.push(PathUse { site: self.create_site(span), segments });
    }

    fn add_type(&mut self, site: Site, name: String) -> &mut TypeDefinition {
        let definition = TypeDefinition { site, name, alias_target: None, exposed_fields: vec![] };
        self.index.types.push_mut(definition)
    }

    fn add_named_type(&mut self, name: &Ident) -> &mut TypeDefinition {
        self.add_type(self.create_site(name.span()), name.to_string())
    }

    /// Adds each leaf of `tree` as an import and as a path. `prefix` is the path above `tree`.
    fn add_use_tree(&mut self, tree: &UseTree, mut prefix: Segments) {
        let (span, last_segment, rename) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use_tree(&path.tree, prefix);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use_tree(item, prefix.clone()));
            }
            UseTree::Name(leaf) => (leaf.ident.span(), leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => {
                (leaf.ident.span(), leaf.ident.to_string(), Some(leaf.rename.to_string()))
            }
            UseTree::Glob(glob) => (glob.star_token.span, "*".into(), None),
        };
        if last_segment != "self" || prefix.is_empty() {
            prefix.push(last_segment);
        }
        let name = rename.unwrap_or_else(|| prefix[prefix.len() - 1].clone());
        self.index.imports.push(Import {
            module: self.module.clone(),
            name,
            target: prefix.clone(),
        });
        self.add_path(span, prefix);
    }

    /// Adds the types and impls that macros declare for their first type argument.
    fn apply_macro_calls(&mut self) {
        for MacroCall { site, macro_name, type_argument } in std::mem::take(&mut self.macro_calls) {
            let definition = self.macro_definitions.iter().find(|(name, _)| *name == macro_name);
            let Some((_, effects)) = definition else { continue };
            if effects.declares_argument {
                self.add_type(site, type_argument);
            } else if effects.implements_argument {
                self.index.inherent_impls.push(PathUse { site, segments: vec![type_argument] });
            }
        }
    }
}

impl<'ast> Visit<'ast> for Indexer<'_> {
    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        let was_test_code = self.is_test_code;
        self.is_test_code |= item.attrs.iter().any(is_cfg_test);
        self.module.push(item.ident.to_string());
        self.index.modules.push(self.module.clone());
        if item.content.is_some() {
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.module.join("/");
            self.index_file(&[format!("{stem}.rs"), format!("{stem}/mod.rs")]);
        }
        self.module.pop();
        self.is_test_code = was_test_code;
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.add_use_tree(&item.tree, Vec::new());
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.segments.len() > 1 {
            self.add_path(path.segments[0].ident.span(), to_segments(path));
        }
        visit::visit_path(self, path);
    }

    /// The path in `pub(in path)` is not a dependency.
    fn visit_visibility(&mut self, _: &'ast Visibility) {}

    fn visit_item_struct(&mut self, item: &'ast syn::ItemStruct) {
        let exposed_fields = item.fields.iter().enumerate().filter_map(|(index, field)| {
            let name = field.ident.as_ref().map_or(index.to_string(), Ident::to_string);
            (!matches!(field.vis, Visibility::Inherited)).then_some(name)
        });
        self.add_named_type(&item.ident).exposed_fields = exposed_fields.collect();
        visit::visit_item_struct(self, item);
    }

    fn visit_item_enum(&mut self, item: &'ast syn::ItemEnum) {
        self.add_named_type(&item.ident);
        visit::visit_item_enum(self, item);
    }

    fn visit_item_union(&mut self, item: &'ast syn::ItemUnion) {
        self.add_named_type(&item.ident);
        visit::visit_item_union(self, item);
    }

    fn visit_item_trait(&mut self, item: &'ast syn::ItemTrait) {
        self.add_named_type(&item.ident);
        visit::visit_item_trait(self, item);
    }

    fn visit_item_type(&mut self, item: &'ast syn::ItemType) {
        self.add_named_type(&item.ident).alias_target = get_type_path(&item.ty);
        visit::visit_item_type(self, item);
    }

    fn visit_item_impl(&mut self, item: &'ast syn::ItemImpl) {
        if item.trait_.is_none() {
            let site = self.create_site(item.impl_token.span);
            let segments = get_type_path(&item.self_ty).unwrap_or_default();
            self.index.inherent_impls.push(PathUse { site, segments });
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_item_macro(&mut self, item: &'ast syn::ItemMacro) {
        let tokens = &item.mac.tokens;
        if let Some(name) = &item.ident {
            self.macro_definitions.push((name.to_string(), macros::scan(tokens).effects));
        } else if let Some(argument) = macros::find_type_argument(tokens) {
            self.macro_calls.push(MacroCall {
                site: self.create_site(argument.span()),
                macro_name: to_segments(&item.mac.path).pop().unwrap(),
                type_argument: argument.to_string(),
            });
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let findings = macros::scan(&call.tokens);
        for (span, segments) in findings.paths {
            self.add_path(span, segments);
        }
        for name in &findings.declared_types {
            self.add_named_type(name);
        }
        for (span, segments) in findings.inherent_impls {
            self.index.inherent_impls.push(PathUse { site: self.create_site(span), segments });
        }
        visit::visit_macro(self, call);
    }

    fn visit_meta_list(&mut self, list: &'ast syn::MetaList) {
        for (span, segments) in macros::find_attribute_paths(&list.tokens) {
            self.add_path(span, segments);
        }
        visit::visit_meta_list(self, list);
    }
}

/// Matches `#[cfg(test)]` and `#[cfg(all(test, ...))]`.
fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.meta.require_list().is_ok_and(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        list.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all(test,"))
    })
}

fn to_segments(path: &syn::Path) -> Segments {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

/// The path of a named type or of a trait object's trait, without generic arguments.
fn get_type_path(type_node: &Type) -> Option<Segments> {
    match type_node {
        Type::Path(named) => Some(to_segments(&named.path)),
        Type::Paren(inner) => get_type_path(&inner.elem),
        Type::TraitObject(object) => object.bounds.iter().find_map(|bound| match bound {
            TypeParamBound::Trait(bound) => Some(to_segments(&bound.path)),
            _ => None,
        }),
        _ => None,
    }
}
