//! Finds paths, types and impls in macros and attributes, which `syn` leaves as tokens.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::index::Segments;

/// What the body of a `macro_rules!` does with a type that it gets as an argument.
#[derive(Default)]
pub struct MacroEffects {
    /// It contains `enum $name` or the like.
    pub declares_argument: bool,
    /// It contains `impl $name { ... }`.
    pub implements_argument: bool,
}

/// The contents of a macro's body or arguments.
#[derive(Default)]
pub struct TokenFindings {
    pub paths: Vec<(Span, Segments)>,
    pub declared_types: Vec<Ident>,
    pub inherent_impls: Vec<(Span, Segments)>,
    pub effects: MacroEffects,
}

/// Scans `stream` and all groups nested in it.
pub fn scan(stream: &TokenStream) -> TokenFindings {
    let mut findings = TokenFindings::default();
    scan_into(stream, &mut findings);
    findings
}

fn scan_into(stream: &TokenStream, findings: &mut TokenFindings) {
    let tokens = Vec::from_iter(stream.clone());
    for (index, token) in tokens.iter().enumerate() {
        let (preceding, following) = (&tokens[..index], &tokens[index + 1..]);
        match token {
            TokenTree::Group(group) => scan_into(&group.stream(), findings),
            TokenTree::Ident(word) => match word.to_string().as_str() {
                "crate" | "super" | "self" => {
                    let is_first_segment = !matches!(preceding, [.., a, b] if is_separator(a, b));
                    if is_first_segment && matches!(following, [a, b, ..] if is_separator(a, b)) {
                        let paths = expand_path(&tokens[index..]);
                        findings.paths.extend(paths.into_iter().map(|path| (word.span(), path)));
                    }
                }
                "struct" | "enum" | "union" | "trait" => match following.first() {
                    Some(TokenTree::Ident(name)) => findings.declared_types.push(name.clone()),
                    Some(next) => findings.effects.declares_argument |= is_punct(next, '$'),
                    None => {}
                },
                "impl" if is_item_start(preceding) => scan_impl(word.span(), following, findings),
                _ => {}
            },
            _ => {}
        }
    }
}

/// Records an `impl` unless it implements a trait. `tokens` are those after the keyword.
fn scan_impl(span: Span, tokens: &[TokenTree], findings: &mut TokenFindings) {
    let header_len = tokens.iter().position(is_block).unwrap_or(tokens.len());
    let header = skip_generics(&tokens[..header_len]);
    if header.iter().any(|token| matches!(token, TokenTree::Ident(word) if word == "for")) {
        return;
    }
    let self_type = match header {
        [dollar, TokenTree::Ident(name), ..] if is_punct(dollar, '$') && name == "crate" => {
            &header[1..]
        }
        [dollar, ..] if is_punct(dollar, '$') => {
            findings.effects.implements_argument = true;
            return;
        }
        _ => header,
    };
    findings.inherent_impls.extend(expand_path(self_type).into_iter().map(|path| (span, path)));
}

/// Skips a leading `<...>`.
fn skip_generics(tokens: &[TokenTree]) -> &[TokenTree] {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if depth == 0 && !is_punct(token, '<') {
            return &tokens[index..];
        }
        depth += i32::from(is_punct(token, '<')) - i32::from(is_punct(token, '>'));
    }
    &[]
}

/// Reads the path that `tokens` start with. A `use` tree gives one path for each leaf.
fn expand_path(tokens: &[TokenTree]) -> Vec<Segments> {
    match tokens {
        [TokenTree::Ident(head), a, b, rest @ ..] if is_separator(a, b) => expand_path(rest)
            .into_iter()
            .map(|tail| [vec![head.to_string()], tail].concat())
            .collect(),
        [TokenTree::Ident(name), ..] => vec![vec![name.to_string()]],
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let items = Vec::from_iter(group.stream());
            let branches = items.split(|token| is_punct(token, ','));
            branches.filter(|branch| !branch.is_empty()).flat_map(expand_path).collect()
        }
        _ => vec![Vec::new()],
    }
}

/// Finds the paths in an attribute's arguments, including those that serde takes as strings.
pub fn find_attribute_paths(stream: &TokenStream) -> Vec<(Span, Segments)> {
    let quoted_paths = stream.clone().into_iter().filter_map(|token| {
        let text = token.to_string();
        let path = text.strip_prefix('"')?.strip_suffix('"')?;
        path.contains("::").then(|| (token.span(), path.split("::").map(String::from).collect()))
    });
    scan(stream).paths.into_iter().chain(quoted_paths).collect()
}

/// Finds the first identifier outside any group that is in `UpperCamelCase`.
pub fn find_type_argument(stream: &TokenStream) -> Option<Ident> {
    let is_type_name =
        |name: &str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    stream.clone().into_iter().find_map(|token| match token {
        TokenTree::Ident(name) if is_type_name(&name.to_string()) => Some(name),
        _ => None,
    })
}

/// Whether an item can start after `preceding`. Elsewhere, `impl` starts an `impl Trait` type.
fn is_item_start(preceding: &[TokenTree]) -> bool {
    preceding
        .last()
        .is_none_or(|token| matches!(token, TokenTree::Group(_)) || is_punct(token, ';'))
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn is_separator(first: &TokenTree, second: &TokenTree) -> bool {
    is_punct(first, ':') && is_punct(second, ':')
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}
